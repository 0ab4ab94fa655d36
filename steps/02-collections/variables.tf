# TODO: nothing says what a tag may be.
variable "tags" {
  description = "Labels for the service, as text. Always holds rev, the revision."
}

# TODO: is this what a limit is?
variable "limits" {
  description = "Resource limits, by resource. Always holds cpu."
  type        = map(string)
}
