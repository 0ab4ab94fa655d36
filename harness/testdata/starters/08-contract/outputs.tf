output "platform" {
  description = "What var.platform holds, untouched."
  value       = var.platform
}

output "total_replicas" {
  description = "The sum of the replicas of all services, 0 for none."
  value       = sum(concat([0], [for service in values(var.platform.services) : service.replicas]))
}

output "manifest" {
  description = "What a consumer of the platform gets, as JSON."
  value       = module.manifest.json
}
