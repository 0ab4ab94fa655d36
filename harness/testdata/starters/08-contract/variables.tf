# TODO: pin the shape first, then add the four rules. / まず形を決め、次に 4 つのルールを足します。
variable "platform" {
  description = "The whole platform: its zones, its services and their routes."
  type        = any
}
