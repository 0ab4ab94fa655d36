locals {
  all_zones = toset(flatten([var.zones, var.spare_zones]))
}

resource "terraform_data" "node_group" {
  for_each = local.all_zones

  input = {
    service = var.service
    zone    = each.key
    nodes   = var.nodes_per_zone
  }
}

resource "terraform_data" "gateway" {
  input = {
    service = var.service
    console = var.debug_console == false ? "closed" : "open"
  }
}
