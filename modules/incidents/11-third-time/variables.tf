variable "environment" {
  description = "The first part of every bucket's name."
  type        = string
}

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
