variable "database" {
  description = "The name of the database."
  type        = string
  nullable    = false
}

variable "keep_days" {
  description = "How long each daily backup is kept."
  type        = number
  default     = 7
  nullable    = false

  validation {
    condition     = var.keep_days >= 1
    error_message = "A backup must be kept for at least 1 day."
  }
}
