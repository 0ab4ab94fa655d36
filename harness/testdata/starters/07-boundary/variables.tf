# Leave this one as it is.
variable "loose" {
  description = "Ports to listen on. Has no type, for comparison."
  default     = [80]
}

# TODO: so far this is no tighter than var.loose.
variable "tight" {
  description = "Ports to listen on, checked at the boundary."
  default     = [80]
}

# Leave this one as it is, and look in pool/.
variable "sizes" {
  description = "Machines per role. Has no type: the pool module checks it."
  default     = {}
}
