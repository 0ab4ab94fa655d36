# TODO: a child module has a boundary of its own, and this one is wide open.
variable "sizes" {
  description = "How many machines each role gets, by role."
  type        = any
}
