environment = "recovery"
own_key     = true
channels    = ["operations", "security"]
stores      = ["audit"]
