service = {
  name = "api"
  port = 9090
  tls  = "true"
}
