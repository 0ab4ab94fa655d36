variables {
  database = "orders"
}

run "need_1_keeps_daily_backups_for_7_days" {
  command = plan

  assert {
    condition     = output.summary == "daily: every 1d, keep 7d"
    error_message = "The summary is ${output.summary}."
  }
}

run "need_1_null_is_not_given" {
  command = plan

  variables {
    keep_days = null
    schedules = null
  }

  assert {
    condition     = output.summary == "daily: every 1d, keep 7d"
    error_message = "The summary is ${output.summary}."
  }
}

run "need_1_accepts_one_day" {
  command = plan

  variables {
    keep_days = 1
  }

  assert {
    condition     = output.summary == "daily: every 1d, keep 1d"
    error_message = "The summary is ${output.summary}."
  }
}

run "need_1_refuses_no_days" {
  command = plan

  variables {
    keep_days = 0
  }

  expect_failures = [var.keep_days]
}

run "need_2_schedules_replace_the_daily_one" {
  command = plan

  variables {
    schedules = { nightly = { keep_days = 14 }, weekly = { every_days = 7, keep_days = 90 } }
  }

  assert {
    condition     = output.summary == "nightly: every 1d, keep 14d; weekly: every 7d, keep 90d"
    error_message = "The summary is ${output.summary}."
  }
}

run "need_3_summary_is_in_order_of_name" {
  command = plan

  variables {
    schedules = { weekly = { every_days = 7, keep_days = 90 }, monthly = { every_days = 30, keep_days = 365 } }
  }

  assert {
    condition     = output.summary == "monthly: every 30d, keep 365d; weekly: every 7d, keep 90d"
    error_message = "The summary is ${output.summary}."
  }
}

run "need_4_refuses_no_schedule" {
  command = plan

  variables {
    schedules = {}
  }

  expect_failures = [var.schedules]
}

run "need_4_refuses_no_interval" {
  command = plan

  variables {
    schedules = { nightly = { keep_days = 14 }, weekly = { every_days = 0, keep_days = 90 } }
  }

  expect_failures = [var.schedules]
}

run "need_4_refuses_a_gap_between_backups" {
  command = plan

  variables {
    schedules = { nightly = { keep_days = 14 }, weekly = { every_days = 7, keep_days = 6 } }
  }

  expect_failures = [var.schedules]
}

run "need_4_accepts_the_limits" {
  command = plan

  variables {
    schedules = { nightly = { every_days = 1, keep_days = 1 } }
  }

  assert {
    condition     = output.summary == "nightly: every 1d, keep 1d"
    error_message = "The summary is ${output.summary}."
  }
}

# 7 is the old default, which a module could mistake for no value at all.
run "need_5_refuses_both_shapes" {
  command = plan

  variables {
    keep_days = 7
    schedules = { nightly = { keep_days = 14 } }
  }

  expect_failures = [output.summary]
}
