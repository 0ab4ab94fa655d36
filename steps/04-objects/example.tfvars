service = { name = "api", port = 8080 }

jobs = {
  backup = { command = "backup.sh", schedule = "0 3 * * *" }
}
