variable "buckets" {
  description = "The settings of each bucket, by the bucket's name."
  type = map(object({
    owner      = string
    versioning = optional(bool, false)
    expiry = optional(object({
      after_days   = optional(number, 365)
      old_versions = optional(number, 3)
    }), {})
  }))
}

output "buckets" {
  description = "The same, converted and with their defaults."
  value       = var.buckets
}
