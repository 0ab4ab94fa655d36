resource "terraform_data" "grant" {
  count = var.key != null ? 1 : 0
  input = {
    name   = "${var.name}-grant"
    key_id = var.key.id
  }
}

resource "terraform_data" "store" {
  input = { name = var.name }

  # A store must be allowed to use its key before it takes the first line.
  depends_on = [terraform_data.grant]
}

resource "terraform_data" "alarm" {
  for_each = var.alarms
  input = {
    name       = "${var.name}-${each.key}"
    channel_id = each.value
  }

  depends_on = [terraform_data.store]
}
