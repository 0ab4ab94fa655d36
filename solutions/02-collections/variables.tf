variable "tags" {
  description = "Labels for the service, such as its team. Always holds rev, the revision."
  type        = map(string)
}

variable "limits" {
  description = "Resource limits, by resource. Always holds cpu."
  type        = map(number)
}
