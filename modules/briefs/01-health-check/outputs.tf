output "url" {
  description = "What the load balancer asks for."
  value       = "http://localhost:${var.port}${var.path}"
}

output "down_after_seconds" {
  description = "How long a service may fail before it counts as down."
  value       = 3 * var.interval_seconds
}
