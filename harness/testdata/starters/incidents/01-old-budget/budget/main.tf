resource "terraform_data" "budget" {
  input = {
    name        = var.name
    cost_center = var.settings.cost_center
    currency    = var.settings.currency
    limit       = var.settings.monthly_limit
    alert_at    = var.settings.monthly_limit * var.settings.alert_percent / 100
    on_overrun  = var.settings.hard_stop ? "stop" : "notify"
  }
}
