variable "name" {
  description = "Name of the log store. There must be one."
  type        = string
  nullable    = false
}

variable "region" {
  description = "Where the logs are kept. A null means the usual region."
  type        = string
  default     = "ap-northeast-1"
  nullable    = false
}

variable "retention_days" {
  description = "How many days logs are kept. A null means for ever."
  type        = number
  default     = 30
}
