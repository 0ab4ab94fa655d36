output "settings" {
  description = "The three variables, untouched."
  value = {
    name           = var.name
    region         = var.region
    retention_days = var.retention_days
  }
}
