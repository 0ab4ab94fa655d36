# Whatever the caller passed arrives here unchecked. This file is where a wrong
# value finally fails, far from the line that caused it.

locals {
  host = "0.0.0.0"
}

locals {
  port_count = length(var.ports)
  addresses  = [for i in range(local.port_count) : "${local.host}:${var.ports[i]}"]
}
