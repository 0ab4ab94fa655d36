locals {
  name = "${var.database}-${var.environment}"

  policy = {
    start = format("%02d:00", var.start_hour)
    keep  = var.retention
  }

  tiers = [
    for name, copies in local.policy.keep : { name = name, copies = copies }
  ]
}

resource "terraform_data" "schedule" {
  input = {
    name  = "${local.name}-backup"
    start = local.policy.start
    tiers = sort(local.tiers[*].name)
  }
}
