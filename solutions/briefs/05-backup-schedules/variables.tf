variable "database" {
  description = "The name of the database."
  type        = string
  nullable    = false
}

variable "keep_days" {
  description = "How long each daily backup is kept: 7 days unless given. Give this or schedules, not both."
  type        = number
  default     = null

  validation {
    condition     = var.keep_days == null ? true : var.keep_days >= 1
    error_message = "A backup must be kept for at least 1 day."
  }
}

variable "schedules" {
  description = "The backup schedules, by name. Give this or keep_days, not both."
  type = map(object({
    every_days = optional(number, 1)
    keep_days  = number
  }))
  default = null

  validation {
    condition     = var.schedules == null ? true : length(var.schedules) > 0
    error_message = "Give at least one schedule, or leave schedules out."
  }

  validation {
    condition = var.schedules == null ? true : alltrue([
      for s in var.schedules : try(s.every_days >= 1 && s.keep_days >= s.every_days, false)
    ])
    error_message = "In each schedule, every_days must be at least 1, and keep_days at least every_days."
  }
}
