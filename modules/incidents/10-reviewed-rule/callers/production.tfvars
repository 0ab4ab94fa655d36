name        = "orders-production"
zones       = ["east-a", "east-b"]
backup_days = 0
listeners   = [{ port = 443, public = true }]
