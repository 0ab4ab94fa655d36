environment = "production"
own_key     = true
channels    = ["operations", "security"]
stores      = ["audit"]
