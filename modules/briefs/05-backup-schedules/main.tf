resource "terraform_data" "schedule" {
  input = {
    name       = "${var.database}-daily"
    every_days = 1
    keep_days  = var.keep_days
  }
}

output "summary" {
  description = "The schedules in words, for the audit report."
  value       = "daily: every 1d, keep ${var.keep_days}d"
}
