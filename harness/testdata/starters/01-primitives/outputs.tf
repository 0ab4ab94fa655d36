output "name" {
  description = "What var.name holds, untouched."
  value       = var.name
}

output "replicas" {
  description = "What var.replicas holds, untouched."
  value       = var.replicas
}

output "debug" {
  description = "What var.debug holds, untouched."
  value       = var.debug
}
