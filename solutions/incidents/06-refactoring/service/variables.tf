variable "name" {
  description = "The service's name."
  type        = string
}

variable "owner" {
  description = "The team that is paged for it."
  type        = string
}

variable "size" {
  description = "The size of its machines."
  type        = string
  default     = "small"
  nullable    = false
}

variable "ports" {
  description = "The ports that it listens on."
  type        = list(number)
  default     = [8080]
  nullable    = false

  validation {
    condition     = alltrue([for port in var.ports : port == null ? false : port >= 1024 && port <= 65535])
    error_message = "Every port must be from 1024 to 65535."
  }
}
