variable "services" {
  description = "The services to run, by name, as the inventory exports them."
  type = map(object({
    owner = string
    size  = optional(string)
    ports = optional(list(number))
  }))

  validation {
    condition     = alltrue([for service in var.services : try(length(service.owner) > 0, false)])
    error_message = "Every service needs an owner."
  }
}
