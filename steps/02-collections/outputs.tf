output "tags" {
  description = "What var.tags holds, untouched."
  value       = var.tags
}

output "limits" {
  description = "What var.limits holds, untouched."
  value       = var.limits
}

# TODO: fix the variables, then check both comparisons. / 変数を直したら、2 つの比較を見直します。
output "is_rev_3" {
  description = "Whether the revision is 3."
  value       = var.tags["rev"] == 3
}

output "is_dual_core" {
  description = "Whether the CPU limit is 2."
  value       = var.limits["cpu"] == 2
}
