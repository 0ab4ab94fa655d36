# TODO: give each variable a null, and see what arrives. / 各変数に null を渡すと、何が届きますか。

variable "name" {
  description = "Name of the log store. There must be one."
  type        = string
}

variable "region" {
  description = "Where the logs are kept. A null means the usual region."
  type        = string
  default     = "ap-northeast-1"
}

variable "retention_days" {
  description = "How many days logs are kept. A null means for ever."
  type        = number
  default     = 30
  nullable    = false
}
