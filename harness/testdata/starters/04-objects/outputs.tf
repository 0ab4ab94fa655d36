output "service" {
  description = "What var.service holds, untouched."
  value       = var.service
}

output "jobs" {
  description = "What var.jobs holds, untouched."
  value       = var.jobs
}

output "url" {
  description = "Where the service answers."
  value       = "http://${var.service.name}:${var.service.port}"
}
