environment = "staging"

standard = {
  replicas = 1
  public   = false
  pager    = ""
  backup   = { hour = 12, keep_days = 1 }
}

teams = {
  search = {}
}
