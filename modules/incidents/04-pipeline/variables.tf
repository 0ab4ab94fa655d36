variable "service" {
  description = "The service to run."
  type        = string
}

variable "zones" {
  description = "The zones that it always runs in."
}

variable "spare_zones" {
  description = "More zones, for the busy season."
  default     = []
}

variable "nodes_per_zone" {
  description = "How many nodes each zone gets."
  type        = number
  default     = 2
}

variable "debug_console" {
  description = "Whether the gateway serves the debug console."
  default     = true
}
