name      = "exports"
keep_days = 14
