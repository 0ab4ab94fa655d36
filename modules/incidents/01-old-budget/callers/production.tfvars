environment = "production"

teams = {
  search = {
    cost_center   = "cc-210"
    monthly_limit = 2000
    alert_percent = 90
  }
  support = {
    cost_center = "cc-340"
    currency    = "EUR"
  }
}
