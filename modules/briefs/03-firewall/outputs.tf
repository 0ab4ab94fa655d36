locals {
  from_anywhere = [for rule in var.ingress : rule if lookup(var.networks, rule.network, "") == "0.0.0.0/0"]
}

output "allow_in" {
  description = "One CIDR:PORT for each port of each ingress rule."
  value = flatten([
    for rule in var.ingress : [for port in rule.ports : "${lookup(var.networks, rule.network, "")}:${port}"]
  ])

  precondition {
    condition     = alltrue([for rule in var.ingress : contains(keys(var.networks), rule.network)])
    error_message = "Each ingress rule must name one of the networks."
  }

  precondition {
    condition     = alltrue([for port in flatten(local.from_anywhere[*].ports) : contains([80, 443], port)])
    error_message = "Only ports 80 and 443 may be open to 0.0.0.0/0."
  }
}

output "allow_out" {
  description = "One CIDR:PORT for each port of each egress rule."
  value = flatten([
    for rule in var.egress : [for port in rule.ports : "${lookup(var.networks, rule.network, "")}:${port}"]
  ])

  precondition {
    condition     = alltrue([for rule in var.egress : contains(keys(var.networks), rule.network)])
    error_message = "Each egress rule must name one of the networks."
  }
}
