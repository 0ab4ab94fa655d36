name     = "api"
replicas = "3"
debug    = "true"
