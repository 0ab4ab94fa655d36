# Written by a script, which quotes every value. It collects the channels from
# each owner of the service, in the order in which they answer.
service = "search"

environments = {
  "west" = { "replicas" = "4", "approval" = "true" }
  "east" = { "replicas" = "6", "approval" = "false" }
}

stages   = ["west", "east"]
channels = ["#search", "#on-call", "#search"]
