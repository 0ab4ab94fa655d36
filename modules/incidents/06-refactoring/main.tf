module "service" {
  source   = "./service"
  for_each = var.services

  name  = each.key
  owner = each.value.owner
  size  = each.value.size
  ports = each.value.ports
}
