resource "terraform_data" "user" {
  # Logins and roles are no secret. All that is made from a password stays hidden.
  for_each = toset(nonsensitive(keys(var.users)))

  input = {
    login    = each.key
    role     = nonsensitive(var.users[each.key].role)
    password = var.users[each.key].password
    url      = "postgres://${each.key}:${var.users[each.key].password}@${var.place}"
  }
}

output "roles" {
  description = "The role of each user."
  value       = { for user in terraform_data.user : user.input.login => user.input.role }
}
