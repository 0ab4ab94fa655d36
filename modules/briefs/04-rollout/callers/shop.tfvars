# Written by hand. This team often moves a stage to another place in the order.
# 手書きです。このチームは、ステージの順序をよく入れ替えます。
service = "shop"

environments = {
  staging    = { replicas = 1 }
  canary     = { replicas = 2 }
  production = { replicas = 12, approval = true }
}

stages   = ["staging", "canary", "production"]
channels = ["#shop"]
