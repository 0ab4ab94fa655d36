# Written by hand. This team often moves a stage to another place in the order.
service = "shop"

environments = {
  staging    = { replicas = 1 }
  canary     = { replicas = 2 }
  production = { replicas = 12, approval = true }
}

stages   = ["staging", "canary", "production"]
channels = ["#shop"]
