variable "organization" {
  description = "The first part of every budget's name."
  type        = string
  default     = "shop"
}

variable "environment" {
  description = "The environment whose spending is counted."
  type        = string
}

variable "teams" {
  description = "The budget of each team, by the team's name."
  type = map(object({
    cost_center   = string
    currency      = optional(string)
    alert_percent = optional(number)
  }))
}
