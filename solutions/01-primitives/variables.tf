variable "name" {
  description = "Name of the service."
  type        = string
}

variable "replicas" {
  description = "How many copies of the service run."
  type        = number
}

variable "debug" {
  description = "Whether the service logs every request."
  type        = bool
}
