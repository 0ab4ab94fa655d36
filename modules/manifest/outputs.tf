output "json" {
  description = "The platform as JSON."
  value       = jsonencode(var.platform)
}
