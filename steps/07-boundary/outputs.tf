output "tight" {
  description = "What var.tight holds, untouched."
  value       = var.tight
}

output "loose_addresses" {
  description = "One address for each port in var.loose."
  value       = module.loose_listeners.addresses
}

output "tight_addresses" {
  description = "One address for each port in var.tight."
  value       = module.tight_listeners.addresses
}

output "pool_sizes" {
  description = "The sizes, as the pool module received them."
  value       = module.pool.sizes
}

output "pool_total" {
  description = "How many machines the pool has in all."
  value       = module.pool.total
}
