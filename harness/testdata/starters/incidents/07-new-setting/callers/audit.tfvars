name = "audit"
