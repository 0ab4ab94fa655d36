name = "billing"

delivery = {
  timeout_seconds = 300
  max_attempts    = 1
}
