variable "port" {
  description = "The port that the service listens on."
  type        = number
  nullable    = false

  validation {
    condition     = var.port >= 1024 && var.port <= 65535
    error_message = "The port must be from 1024 to 65535."
  }

  validation {
    condition     = floor(var.port) == var.port
    error_message = "The port must be a whole number."
  }
}

variable "path" {
  description = "The path that the load balancer asks for."
  type        = string
  default     = "/healthz"
  nullable    = false

  validation {
    condition     = startswith(var.path, "/")
    error_message = "The path must begin with a slash."
  }
}

variable "interval_seconds" {
  description = "The time from one check to the next."
  type        = number
  default     = 30
  nullable    = false

  validation {
    condition     = var.interval_seconds >= 5
    error_message = "The interval must be at least 5 seconds."
  }
}
