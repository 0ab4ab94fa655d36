# Written by a script, which quotes every value. It collects the channels from
# each owner of the service, in the order in which they answer.
# スクリプトが生成し、値はすべて引用符で囲まれます。チャンネルは各担当者から集め、回答の順に並びます。
service = "search"

environments = {
  "west" = { "replicas" = "4", "approval" = "true" }
  "east" = { "replicas" = "6", "approval" = "false" }
}

stages   = ["west", "east"]
channels = ["#search", "#on-call", "#search"]
