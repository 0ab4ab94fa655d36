loose = [80, 443]
tight = [80, 443]
sizes = { web = 2, worker = "3" }
