locals {
  # What each team has really chosen: an attribute that was left out is null.
  chosen = {
    for name, team in var.teams : name => { for key, value in team : key => value if value != null }
  }

  settings = {
    for name, chosen in local.chosen : name => merge(var.standard, chosen, {
      backup = merge(var.standard.backup, { for key, value in try(chosen.backup, {}) : key => value if value != null })
    })
  }
}

resource "terraform_data" "application" {
  for_each = local.settings

  input = {
    name     = "${each.key}-${var.environment}"
    replicas = each.value.replicas
    public   = each.value.public
    backup   = each.value.backup
    pager    = each.value.pager
  }
}
