# TODO: each of these three lets any value in. / 3 つとも、どんな値でも通してしまいます。
variable "name" {
  description = "Name of the service."
}

variable "replicas" {
  description = "How many copies of the service run."
}

variable "debug" {
  description = "Whether the service logs every request."
}
