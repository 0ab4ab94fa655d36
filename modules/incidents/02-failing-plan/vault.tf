locals {
  # The vault is ordered with room for one restore.
  spare_gb = var.snapshot_gb
}

resource "terraform_data" "vault" {
  input = {
    name    = "${local.name}-vault"
    size_gb = local.spare_gb + sum([for tier in local.tiers : tier.copies * var.snapshot_gb])
  }
}
