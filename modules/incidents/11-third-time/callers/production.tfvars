environment = "production"

buckets = {
  contracts = {
    owner       = "legal"
    versionning = true
    expiry      = { days = 3650 }
  }
}
