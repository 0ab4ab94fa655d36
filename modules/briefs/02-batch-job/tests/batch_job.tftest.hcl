# This run is an example. Add yours below it, or in other files of this folder.
# この run は例です。この下か、このフォルダの別のファイルに追加してください。

# Every run in this file gets these, unless it gives its own.
# このファイルのすべての run に渡されます。run の中で上書きできます。
variables {
  args  = ["report", "weekly"]
  zones = ["east-a"]
}

run "passes_the_arguments_on" {
  command = plan

  assert {
    condition     = jsondecode(output.job).args == ["report", "weekly"]
    error_message = "The job is ${output.job}."
  }
}
