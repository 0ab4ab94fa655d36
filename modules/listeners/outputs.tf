output "addresses" {
  description = "One \"0.0.0.0:PORT\" for each port, in order."
  value       = local.addresses
}
