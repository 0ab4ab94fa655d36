# TODO: a caller must spell out every attribute, even the obvious ones.
variable "service" {
  description = "The service. Only its name must be given."
  type = object({
    name  = string
    port  = number
    tls   = bool
    owner = string
    health = object({
      path     = string
      interval = number
    })
  })
}
