output "sizes" {
  description = "What var.sizes holds, untouched."
  value       = var.sizes
}

output "total" {
  description = "The sum of the sizes, 0 for none."
  value       = sum(concat([0], values(var.sizes)))
}
