variable "platform" {
  description = "Any value. This module checks nothing, so it shows exactly what the caller let through."
  type        = any
}
