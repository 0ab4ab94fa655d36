variable "name" {
  description = "The region's name."
  type        = string
}

variable "settings" {
  description = "Where the region's data stays, what it runs, and when it may restart."
  type = object({
    country       = string
    agent_version = string
    maintenance = optional(object({
      on   = optional(string, "sunday")
      hour = optional(number, 2)
    }), {})
  })
}
