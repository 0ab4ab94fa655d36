# This run is an example. Add yours below it, or in other files of this folder.
# この run は例です。この下か、このフォルダの別のファイルに追加してください。

run "builds_the_url" {
  command = plan

  variables {
    port = 8080
    path = "/healthz"
  }

  assert {
    condition     = output.url == "http://localhost:8080/healthz"
    error_message = "The URL is ${output.url}."
  }
}
