locals {
  groups = {
    admin     = ["billing", "deploy", "read"]
    developer = ["deploy", "read"]
    viewer    = ["read"]
  }
}

resource "terraform_data" "account" {
  count = length(var.users)

  # The directory cannot rename an account. A new one has new keys and an empty home.
  triggers_replace = var.users[count.index].login

  input = {
    login  = var.users[count.index].login
    groups = local.groups[var.users[count.index].role]
  }
}
