locals {
  unknown_stages = setsubtract(var.stages, keys(var.environments))
}

resource "terraform_data" "environment" {
  for_each = var.environments

  input = {
    name     = "${var.service}-${each.key}"
    replicas = each.value.replicas
    approval = each.value.approval
  }
}

resource "terraform_data" "pipeline" {
  input = {
    name     = var.service
    stages   = var.stages
    channels = var.channels
  }

  lifecycle {
    precondition {
      condition     = length(local.unknown_stages) == 0
      error_message = "These stages are not among the environments: ${join(", ", local.unknown_stages)}."
    }
  }
}
