# Written by hand. Each open pull request gets an environment, which is no stage.
service = "docs"

environments = {
  live   = { replicas = 2 }
  pr-412 = { replicas = 1 }
  pr-418 = { replicas = 1 }
}

stages = ["live"]
