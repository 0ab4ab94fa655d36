variable "service" {
  description = "The service. Only its name must be given."
  type = object({
    name  = string
    port  = optional(number, 8080)
    tls   = optional(bool, false)
    owner = optional(string)
    health = optional(object({
      path     = optional(string, "/healthz")
      interval = optional(number, 30)
    }), {})
  })
}
