environment = "production"

standard = {
  replicas = 3
  public   = true
  pager    = "operations"
  backup   = { hour = 2, keep_days = 14 }
}

teams = {
  billing = {
    replicas = 2
    public   = false
    pager    = "payments"
    backup   = { hour = 4, keep_days = 90 }
  }
  search = { replicas = 8 }
}
