locals {
  groups = {
    admin     = ["billing", "deploy", "read"]
    developer = ["deploy", "read"]
    viewer    = ["read"]
  }
}

resource "terraform_data" "account" {
  for_each = { for user in var.users : user.login => user }

  # The directory cannot rename an account. A new one has new keys and an empty home.
  triggers_replace = each.key

  input = {
    login  = each.key
    groups = local.groups[each.value.role]
  }
}
