database    = "orders"
environment = "staging"
snapshot_gb = "10"
start_hour  = "04"
retention   = { daily = 3, weekly = "2w" }
