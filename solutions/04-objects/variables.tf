variable "service" {
  description = "The service's name and port."
  type = object({
    name = string
    port = number
  })
}

variable "jobs" {
  description = "Scheduled jobs by name, each with a command and a schedule."
  type = map(object({
    command  = string
    schedule = string
  }))
  default = {}
}
