# This run is an example. Add yours below it, or in other files of this folder.
# この run は例です。この下か、このフォルダの別のファイルに追加してください。

# Every run in this file gets this, unless it gives its own.
# このファイルのすべての run に渡されます。run の中で上書きできます。
variables {
  networks = { office = "10.1.0.0/16", anywhere = "0.0.0.0/0" }
}

run "opens_a_port" {
  command = plan

  variables {
    ingress = [{ network = "office", ports = [443] }]
  }

  assert {
    condition     = output.allow_in == ["10.1.0.0/16:443"]
    error_message = "allow_in is ${jsonencode(output.allow_in)}."
  }
}
