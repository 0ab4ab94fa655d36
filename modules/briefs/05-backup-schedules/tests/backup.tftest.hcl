# This run is an example. Add yours below it, or in other files of this folder.
# この run は例です。この下か、このフォルダの別のファイルに追加してください。

# Every run in this file gets this, unless it gives its own.
# このファイルのすべての run に渡されます。run の中で上書きできます。
variables {
  database = "orders"
}

run "keeps_daily_backups_as_long_as_asked" {
  command = plan

  variables {
    keep_days = 30
  }

  assert {
    condition     = output.summary == "daily: every 1d, keep 30d"
    error_message = "The summary is ${output.summary}."
  }
}
