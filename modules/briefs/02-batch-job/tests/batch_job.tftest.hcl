# This run is an example. Add yours below it, or in other files of this folder.

# Every run in this file gets these, unless it gives its own.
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
