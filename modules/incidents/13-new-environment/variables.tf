variable "environment" {
  description = "The first part of every name."
  type        = string
}

variable "own_key" {
  description = "Whether the environment has an encryption key of its own."
  type        = bool
  default     = false
}

variable "shared_key_id" {
  description = "Someone else's key, for an environment with none of its own. With neither, nothing is encrypted."
  type        = string
  default     = null
}

variable "channels" {
  description = "The teams that get alarms: operations, security, or both."
  type        = set(string)
  default     = []
}

variable "stores" {
  description = "The log stores."
  type        = set(string)
  default     = []
}
