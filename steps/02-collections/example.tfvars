tags   = { team = "core", rev = 3, tls = true }
limits = { cpu = 2, memory = "512" }
