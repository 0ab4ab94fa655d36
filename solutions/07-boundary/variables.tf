variable "loose" {
  description = "Ports to listen on. Has no type, for comparison."
  default     = [80]
}

variable "tight" {
  description = "Ports to listen on, checked at the boundary."
  type        = list(number)
  default     = [80]
}

variable "sizes" {
  description = "Machines per role. Has no type: the pool module checks it."
  default     = {}
}
