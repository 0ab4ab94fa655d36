resource "terraform_data" "user" {
  for_each = var.users

  input = {
    login    = each.key
    role     = each.value.role
    password = each.value.password
    url      = "postgres://${each.key}:${each.value.password}@${var.place}"
  }
}

output "roles" {
  description = "The role of each user."
  value       = { for user in terraform_data.user : user.input.login => user.input.role }
}
