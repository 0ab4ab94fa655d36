resource "terraform_data" "bucket" {
  for_each = var.buckets

  input = {
    name         = "${var.environment}-${each.key}"
    owner        = each.value.owner
    versioning   = each.value.versioning
    expire_days  = each.value.expiry.after_days
    old_versions = each.value.expiry.old_versions
  }
}
