locals {
  server = {
    port    = var.port
    workers = var.workers != null ? var.workers : "auto"
  }

  tracing = merge(var.collector, var.tracing_options)
}

# The proxy gets this input as a JSON file.
resource "terraform_data" "proxy" {
  input = {
    service = var.service
    server  = local.server
    tracing = merge({ enabled = var.tracing }, var.tracing ? local.tracing : {})
  }
}
