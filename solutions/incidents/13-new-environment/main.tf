# The cloud chooses the id of each key and channel.
resource "terraform_data" "key" {
  count = var.own_key ? 1 : 0
  input = { name = "${var.environment}-key" }
}

resource "terraform_data" "channel" {
  for_each = var.channels
  input    = { name = "${var.environment}-${each.key}" }
}

locals {
  # Both are known from the var file alone, whatever the ids will be.
  has_key = var.own_key || var.shared_key_id != null
  events  = { for event, team in { full = "operations", deleted = "security" } : event => team if contains(var.channels, team) }
}

module "store" {
  source   = "./store"
  for_each = var.stores

  name   = "${var.environment}-${each.key}"
  key    = local.has_key ? { id = try(terraform_data.key[0].id, var.shared_key_id) } : null
  alarms = { for event, team in local.events : event => terraform_data.channel[team].id }
}
