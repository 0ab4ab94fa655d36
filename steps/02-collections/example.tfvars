tags   = { desk = "billing", rev = 3, audited = true }
limits = { cpu = 2, memory = "512" }
