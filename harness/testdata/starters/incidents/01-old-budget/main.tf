locals {
  prefix = "${var.organization}-${var.environment}"
}

module "budget" {
  source   = "./budget"
  for_each = var.teams

  name     = "${local.prefix}-${each.key}"
  settings = each.value
}
