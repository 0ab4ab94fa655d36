variable "networks" {
  description = "The CIDR block of each network, by the name that rules use."
  type        = map(string)
  nullable    = false

  validation {
    condition     = alltrue([for cidr in var.networks : can(cidrhost(cidr, 0))])
    error_message = "Each network must be a CIDR block, such as 10.0.0.0/16."
  }
}

variable "ingress" {
  description = "The networks that may connect to us, and on which ports."
  type        = list(object({ network = string, ports = list(number) }))
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for rule in var.ingress : length(rule.ports) > 0])
    error_message = "Each ingress rule needs at least one port."
  }

  validation {
    condition     = alltrue([for port in flatten(var.ingress[*].ports) : port >= 1 && port <= 65535])
    error_message = "Each ingress port must be from 1 to 65535."
  }
}

variable "egress" {
  description = "The networks that we may connect to, and on which ports."
  type        = list(object({ network = string, ports = list(number) }))
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for rule in var.egress : length(rule.ports) > 0])
    error_message = "Each egress rule needs at least one port."
  }

  validation {
    condition     = alltrue([for port in flatten(var.egress[*].ports) : port >= 1 && port <= 65535])
    error_message = "Each egress port must be from 1 to 65535."
  }
}
