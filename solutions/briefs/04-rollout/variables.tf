variable "service" {
  description = "The name of the service."
  type        = string
  nullable    = false
}

variable "environments" {
  description = "The environments that the service runs in, by name."
  type = map(object({
    replicas = number
    approval = optional(bool, false)
  }))
  nullable = false

  validation {
    condition = alltrue([for e in var.environments : try(e.replicas >= 1 && e.replicas % 1 == 0, false)])
    error_message = format(
      "The replicas must be a whole number of at least 1, and are not in: %s.",
      join(", ", [for name, e in var.environments : name if !try(e.replicas >= 1 && e.replicas % 1 == 0, false)]),
    )
  }
}

variable "stages" {
  description = "The environments that a release goes through, in order."
  type        = list(string)
  nullable    = false
}

variable "channels" {
  description = "The chat channels that hear of each release."
  type        = set(string)
  default     = []
  nullable    = false
}
