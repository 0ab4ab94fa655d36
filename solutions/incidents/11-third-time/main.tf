module "settings" {
  source  = "./settings"
  buckets = var.buckets
}

locals {
  # A key that was written, and that the type did not keep, is unknown.
  unknown_keys = {
    for name, kept in module.settings.buckets : name => setunion(
      setsubtract(keys(var.buckets[name]), keys(kept)),
      setsubtract(try(keys(var.buckets[name].expiry), []), keys(kept.expiry)),
    )
  }
}

resource "terraform_data" "bucket" {
  for_each = module.settings.buckets

  input = {
    name         = "${var.environment}-${each.key}"
    owner        = each.value.owner
    versioning   = each.value.versioning
    expire_days  = each.value.expiry.after_days
    old_versions = each.value.expiry.old_versions
  }

  lifecycle {
    precondition {
      condition     = length(local.unknown_keys[each.key]) == 0
      error_message = "The bucket ${each.key} has unknown settings: ${join(", ", local.unknown_keys[each.key])}."
    }
  }
}
