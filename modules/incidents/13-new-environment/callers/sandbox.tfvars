environment = "sandbox"
stores      = ["debug"]
