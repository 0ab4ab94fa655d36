platform = {
  name        = "shop"
  environment = "staging"
  zones       = ["b", "a", "b"]

  services = {
    web = {
      image    = "shop/web:4"
      port     = "8443"
      replicas = 2
      tls      = true
      routes   = [{ path = "/" }, { path = "/cart", methods = ["POST", "GET"] }]
    }
    worker = { image = "shop/worker:4", port = 9000, replicas = 1 }
  }
}
