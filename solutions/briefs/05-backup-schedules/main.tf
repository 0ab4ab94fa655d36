locals {
  # The old shape is turned into the new one here, so that the rest of the module knows only one.
  daily     = { daily = { every_days = 1, keep_days = coalesce(var.keep_days, 7) } }
  schedules = var.schedules != null ? var.schedules : local.daily
}

resource "terraform_data" "schedule" {
  for_each = local.schedules

  input = {
    name       = "${var.database}-${each.key}"
    every_days = each.value.every_days
    keep_days  = each.value.keep_days
  }
}

moved {
  from = terraform_data.schedule
  to   = terraform_data.schedule["daily"]
}

output "summary" {
  description = "The schedules in words, for the audit report."
  value       = join("; ", [for name, s in local.schedules : "${name}: every ${s.every_days}d, keep ${s.keep_days}d"])

  precondition {
    condition     = var.keep_days == null || var.schedules == null
    error_message = "Give keep_days or schedules, not both."
  }
}
