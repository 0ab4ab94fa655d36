output "service" {
  description = "What var.service holds, untouched."
  value       = var.service
}

output "url" {
  description = "Where the service answers."
  value       = "${var.service.tls ? "https" : "http"}://${var.service.name}:${var.service.port}"
}

# TODO: when does this really fall back? / 代わりの値が使われるのは、どんなときでしょうか。
output "contact" {
  description = "The owner, or \"unowned\" where there is none."
  value       = try(var.service.owner, "unowned")
}
