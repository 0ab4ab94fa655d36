output "queue" {
  description = "The name to send messages to."
  value       = local.name
}
