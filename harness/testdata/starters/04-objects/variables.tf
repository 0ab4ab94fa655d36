# TODO: this takes any keys at all, and makes text of every value.
variable "service" {
  description = "The service's name and port."
  type        = map(string)
}

# TODO: apply example.tfvars, and compare the jobs that go in with those that come out.
variable "jobs" {
  description = "Scheduled jobs by name, each with a command and a schedule."
  type = map(object({
    command = string
  }))
  default = {}
}
