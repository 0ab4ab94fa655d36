# The cloud chooses the id of each key and channel.
resource "terraform_data" "key" {
  count = var.own_key ? 1 : 0
  input = { name = "${var.environment}-key" }
}

resource "terraform_data" "channel" {
  for_each = var.channels
  input    = { name = "${var.environment}-${each.key}" }
}

module "store" {
  source   = "./store"
  for_each = var.stores

  name   = "${var.environment}-${each.key}"
  key_id = try(terraform_data.key[0].id, var.shared_key_id)
  alarms = {
    full    = try(terraform_data.channel["operations"].id, "")
    deleted = try(terraform_data.channel["security"].id, "")
  }
}
