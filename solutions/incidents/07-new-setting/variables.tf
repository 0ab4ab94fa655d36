variable "name" {
  description = "What the queue is for."
  type        = string
}

variable "environment" {
  description = "Where the queue runs."
  type        = string
  default     = "internal"
}

variable "delivery" {
  description = "How long a consumer may take, and how often it may try."
  type = object({
    timeout_seconds = number
    max_attempts    = number
  })
  default = {
    timeout_seconds = 30
    max_attempts    = 3
  }
}

variable "keep_days" {
  description = "How long a message waits."
  type        = number
  default     = 4
}
