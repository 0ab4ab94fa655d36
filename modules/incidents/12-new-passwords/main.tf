resource "terraform_data" "database" {
  input = {
    name = var.database
    host = var.host
  }
}

module "users" {
  source = "./users"

  place = "${var.host}/${var.database}"
  users = var.users

  depends_on = [terraform_data.database]
}
