# TODO: nothing is checked. Pin the shape first, then add the four rules one by one.
variable "platform" {
  description = "The whole platform: its zones, its services and their routes."
  type        = any
}
