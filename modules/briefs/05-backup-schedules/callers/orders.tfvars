database  = "orders"
keep_days = 30
