name        = "orders-staging"
zones       = ["east-a"]
backup_days = 7
listeners   = [{ port = 443, public = true }, { port = 22 }, { port = 5432 }]
