# Each run starts from a good input and changes as little as it can.
variables {
  port = 8080
}

run "need_1_url_has_the_port_and_the_path" {
  command = plan

  variables {
    port = 9090
    path = "/api/ready"
  }

  assert {
    condition     = output.url == "http://localhost:9090/api/ready"
    error_message = "The URL is ${output.url}."
  }
}

run "need_2_accepts_the_lowest_port" {
  command = plan

  variables {
    port = 1024
  }

  assert {
    condition     = output.url == "http://localhost:1024/healthz"
    error_message = "The URL is ${output.url}."
  }
}

run "need_2_accepts_the_highest_port" {
  command = plan

  variables {
    port = 65535
  }

  assert {
    condition     = output.url == "http://localhost:65535/healthz"
    error_message = "The URL is ${output.url}."
  }
}

run "need_2_refuses_a_port_below_the_lowest" {
  command = plan

  variables {
    port = 1023
  }

  expect_failures = [var.port]
}

run "need_2_refuses_a_port_above_the_highest" {
  command = plan

  variables {
    port = 65536
  }

  expect_failures = [var.port]
}

# This port is within the limits, so only one rule can refuse it.
run "need_2_refuses_a_fraction" {
  command = plan

  variables {
    port = 8080.5
  }

  expect_failures = [var.port]
}

run "need_3_path_has_a_default" {
  command = plan

  assert {
    condition     = output.url == "http://localhost:8080/healthz"
    error_message = "The URL is ${output.url}."
  }
}

run "need_3_refuses_a_path_that_begins_otherwise" {
  command = plan

  variables {
    path = "api/ready"
  }

  expect_failures = [var.path]
}

run "need_4_interval_has_a_default" {
  command = plan

  assert {
    condition     = output.down_after_seconds == 90
    error_message = "The service counts as down after ${output.down_after_seconds} seconds."
  }
}

run "need_4_accepts_the_shortest_interval" {
  command = plan

  variables {
    interval_seconds = 5
  }

  assert {
    condition     = output.down_after_seconds == 15
    error_message = "The service counts as down after ${output.down_after_seconds} seconds."
  }
}

run "need_4_refuses_a_shorter_interval" {
  command = plan

  variables {
    interval_seconds = 4
  }

  expect_failures = [var.interval_seconds]
}

run "need_5_down_after_three_intervals" {
  command = plan

  variables {
    interval_seconds = 20
  }

  assert {
    condition     = output.down_after_seconds == 60
    error_message = "The service counts as down after ${output.down_after_seconds} seconds."
  }
}
