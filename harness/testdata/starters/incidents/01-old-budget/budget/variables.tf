variable "name" {
  description = "The name on the invoice."
  type        = string
}

variable "settings" {
  description = "Who pays, how much may be spent, and what happens near the limit."
  type = object({
    cost_center   = string
    currency      = optional(string, "USD")
    monthly_limit = optional(number, 500)
    alert_percent = optional(number, 80)
    hard_stop     = optional(bool, false)
  })
}
