variable "platform" {
  description = "The whole platform: its zones, its services and their routes."
  nullable    = false

  type = object({
    name        = string
    environment = string
    zones       = set(string)
    tags        = optional(map(string), {})
    services = map(object({
      image    = string
      port     = number
      replicas = optional(number, 1)
      tls      = optional(bool, false)
      routes = optional(list(object({
        path    = string
        methods = optional(set(string), ["GET"])
      })), [])
    }))
  })

  validation {
    condition     = var.platform.environment == null ? false : contains(["dev", "staging", "prod"], var.platform.environment)
    error_message = "The environment must be dev, staging or prod."
  }

  validation {
    condition     = var.platform.zones == null ? false : length(var.platform.zones) > 0
    error_message = "There must be at least one zone."
  }

  validation {
    condition = try(alltrue([
      for service in values(var.platform.services) :
      service.port >= 1024 && service.port <= 65535 && floor(service.port) == service.port
    ]), false)
    error_message = "Every service needs a port that is a whole number from 1024 to 65535."
  }

  validation {
    condition = try(alltrue(flatten([
      for service in values(var.platform.services) : [
        for route in service.routes : startswith(route.path, "/")
      ]
    ])), false)
    error_message = "Every route needs a path that begins with a slash."
  }
}
