variables {
  args  = ["report"]
  zones = ["east-a"]
}

run "need_1_args_keep_their_order_and_repeats" {
  command = plan

  variables {
    args = ["report", "-v", "-v", "monthly"]
  }

  assert {
    condition     = jsondecode(output.job).args == ["report", "-v", "-v", "monthly"]
    error_message = "The job is ${output.job}."
  }
}

run "need_2_zones_are_sorted_without_repeats" {
  command = plan

  variables {
    zones = ["west-a", "east-b", "west-a"]
  }

  assert {
    condition     = jsondecode(output.job).zones == ["east-b", "west-a"]
    error_message = "The job is ${output.job}."
  }
}

run "need_3_quoted_workers_become_a_number" {
  command = plan

  variables {
    workers = "4"
  }

  assert {
    condition     = jsondecode(output.job).workers == 4
    error_message = "The job is ${output.job}."
  }
}

run "need_3_workers_left_out" {
  command = plan

  assert {
    condition     = jsondecode(output.job).workers == 2
    error_message = "The job is ${output.job}."
  }
}

run "need_3_workers_null" {
  command = plan

  variables {
    workers = null
  }

  assert {
    condition     = jsondecode(output.job).workers == 2
    error_message = "The job is ${output.job}."
  }
}

# There is no string among the values. Beside one, map(any) would convert the number too.
run "need_4_env_values_become_strings" {
  command = plan

  variables {
    env = { PORT = 8080 }
  }

  assert {
    condition     = jsondecode(output.job).env == { PORT = "8080" }
    error_message = "The job is ${output.job}."
  }
}

run "need_4_env_left_out" {
  command = plan

  assert {
    condition     = jsondecode(output.job).env == {}
    error_message = "The job is ${output.job}."
  }
}

run "need_4_env_null" {
  command = plan

  variables {
    env = null
  }

  assert {
    condition     = jsondecode(output.job).env == {}
    error_message = "The job is ${output.job}."
  }
}

run "need_5_retry_keeps_what_is_given" {
  command = plan

  variables {
    retry = { attempts = 0, backoff = { seconds = 60, jitter = false } }
  }

  assert {
    condition     = jsondecode(output.job).retry == { attempts = 0, backoff = { seconds = 60, jitter = false } }
    error_message = "The job is ${output.job}."
  }
}

run "need_6_retry_left_out" {
  command = plan

  assert {
    condition     = jsondecode(output.job).retry == { attempts = 3, backoff = { seconds = 10, jitter = true } }
    error_message = "The job is ${output.job}."
  }
}

run "need_6_retry_null" {
  command = plan

  variables {
    retry = null
  }

  assert {
    condition     = jsondecode(output.job).retry == { attempts = 3, backoff = { seconds = 10, jitter = true } }
    error_message = "The job is ${output.job}."
  }
}

run "need_6_null_inside_retry" {
  command = plan

  variables {
    retry = { attempts = null, backoff = { seconds = null, jitter = null } }
  }

  assert {
    condition     = jsondecode(output.job).retry == { attempts = 3, backoff = { seconds = 10, jitter = true } }
    error_message = "The job is ${output.job}."
  }
}

run "need_6_backoff_left_out" {
  command = plan

  variables {
    retry = { attempts = 5 }
  }

  assert {
    condition     = jsondecode(output.job).retry == { attempts = 5, backoff = { seconds = 10, jitter = true } }
    error_message = "The job is ${output.job}."
  }
}

run "need_6_half_a_backoff" {
  command = plan

  variables {
    retry = { backoff = { seconds = 60 } }
  }

  assert {
    condition     = jsondecode(output.job).retry == { attempts = 3, backoff = { seconds = 60, jitter = true } }
    error_message = "The job is ${output.job}."
  }
}
