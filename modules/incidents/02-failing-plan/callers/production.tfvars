database    = "orders"
environment = "production"
snapshot_gb = 40
retention   = { daily = 14, weekly = 8, monthly = 12 }
