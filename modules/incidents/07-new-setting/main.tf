locals {
  name = "${var.environment}-${var.name}"
}

resource "terraform_data" "queue" {
  # A queue cannot be renamed, and a new one starts empty.
  triggers_replace = local.name

  input = {
    name            = local.name
    timeout_seconds = var.delivery.timeout_seconds
    max_attempts    = var.delivery.max_attempts
    keep_days       = var.delivery.keep_days
  }
}
