locals {
  settings = { for name, team in var.teams : name => merge(var.standard, team) }
}

resource "terraform_data" "application" {
  for_each = local.settings

  input = {
    name     = "${each.key}-${var.environment}"
    replicas = each.value.replicas
    public   = each.value.public
    backup   = each.value.backup
    pager    = coalesce(each.value.pager, var.standard.pager)
  }
}
