locals {
  regions = yamldecode(file("${path.module}/regions.yaml"))
}

module "region" {
  source   = "./region"
  for_each = local.regions

  name     = each.key
  settings = each.value
}
