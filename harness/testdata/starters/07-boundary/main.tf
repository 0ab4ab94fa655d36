locals {
  loose_ports = var.loose
  tight_ports = var.tight
}

module "loose_listeners" {
  source = "../../modules/listeners"

  ports = local.loose_ports
}

module "tight_listeners" {
  source = "../../modules/listeners"

  ports = local.tight_ports
}

module "pool" {
  source = "./pool"

  sizes = var.sizes
}
