# These stand in for the inputs, until the module has some.
# モジュールに入力ができるまでの仮の値です。
locals {
  service      = "example"
  environments = { live = { replicas = 1, approval = false } }
  stages       = ["live"]
  channels     = ["#example"]
}

resource "terraform_data" "environment" {
  for_each = local.environments

  input = {
    name     = "${local.service}-${each.key}"
    replicas = each.value.replicas
    approval = each.value.approval
  }
}

resource "terraform_data" "pipeline" {
  input = {
    name     = local.service
    stages   = local.stages
    channels = local.channels
  }
}
