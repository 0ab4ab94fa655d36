# Written by hand. Each open pull request gets an environment, which is no stage.
# 手書きです。プルリクエストごとに、ステージではない環境が 1 つ増えます。
service = "docs"

environments = {
  live   = { replicas = 2 }
  pr-412 = { replicas = 1 }
  pr-418 = { replicas = 1 }
}

stages = ["live"]
