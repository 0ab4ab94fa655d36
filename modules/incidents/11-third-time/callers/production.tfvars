environment = "production"

buckets = {
  contracts = {
    owner       = "legal"
    versionning = true
    expiry      = { after_days = 3650 }
  }
}
