environment = "production"

delivery = {
  timeout_seconds = 60
  max_attempts    = 5
}
