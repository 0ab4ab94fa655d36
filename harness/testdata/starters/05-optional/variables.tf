# TODO: a caller must spell out every attribute. / 呼び出し側は、属性を 1 つも省略できません。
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
