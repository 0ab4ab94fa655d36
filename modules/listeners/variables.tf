variable "ports" {
  description = "Ports to listen on. It has no type on purpose: step 7 shows what that costs."
}
