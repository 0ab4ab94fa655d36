variable "args" {
  description = "The arguments that the job is started with."
  type        = list(string)
  nullable    = false
}

variable "zones" {
  description = "The zones that the job may run in."
  type        = set(string)
  nullable    = false
}

variable "workers" {
  description = "How many copies run at once."
  type        = number
  default     = 2
  nullable    = false
}

variable "env" {
  description = "The job's environment variables."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "retry" {
  description = "What happens after a failure."
  type = object({
    attempts = optional(number, 3)
    backoff = optional(object({
      seconds = optional(number, 10)
      jitter  = optional(bool, true)
    }), {})
  })
  default  = {}
  nullable = false
}
