# Leave this one as it is. / この変数は変更しません。
variable "loose" {
  description = "Ports to listen on. Has no type, for comparison."
  default     = [80]
}

# TODO: so far this is no tighter than var.loose. / 今のままでは var.loose と変わりません。
variable "tight" {
  description = "Ports to listen on, checked at the boundary."
  default     = [80]
}

# Leave this one as it is, and look in pool/. / この変数は変更せず、pool/ を見てください。
variable "sizes" {
  description = "Machines per role. Has no type: the pool module checks it."
  default     = {}
}
