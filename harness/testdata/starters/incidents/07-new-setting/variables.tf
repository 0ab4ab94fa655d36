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
  description = "How long a consumer may take, how often it may try, and how long a message waits."
  type = object({
    timeout_seconds = number
    max_attempts    = number
    keep_days       = number
  })
  default = {
    timeout_seconds = 30
    max_attempts    = 3
    keep_days       = 4
  }
}
