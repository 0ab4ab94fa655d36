# Each bad input has one fault, and that comes after something good.
variables {
  networks = { office = "10.1.0.0/16", anywhere = "0.0.0.0/0" }
}

run "need_1_lists_every_port_of_every_rule" {
  command = plan

  variables {
    ingress = [{ network = "office", ports = [8080, 22] }, { network = "anywhere", ports = [443] }]
    egress  = [{ network = "anywhere", ports = [8080, 22] }, { network = "office", ports = [53] }]
  }

  assert {
    condition     = output.allow_in == ["10.1.0.0/16:8080", "10.1.0.0/16:22", "0.0.0.0/0:443"]
    error_message = "allow_in is ${jsonencode(output.allow_in)}."
  }

  assert {
    condition     = output.allow_out == ["0.0.0.0/0:8080", "0.0.0.0/0:22", "10.1.0.0/16:53"]
    error_message = "allow_out is ${jsonencode(output.allow_out)}."
  }
}

run "need_2_refuses_an_address_without_a_prefix" {
  command = plan

  variables {
    networks = { office = "10.1.0.0/16", printer = "10.2.0.7" }
  }

  expect_failures = [var.networks]
}

run "need_3_refuses_ingress_without_ports" {
  command = plan

  variables {
    ingress = [{ network = "office", ports = [443] }, { network = "office", ports = [] }]
  }

  expect_failures = [var.ingress]
}

run "need_3_refuses_egress_without_ports" {
  command = plan

  variables {
    egress = [{ network = "office", ports = [443] }, { network = "office", ports = [] }]
  }

  expect_failures = [var.egress]
}

run "need_4_accepts_the_limits" {
  command = plan

  variables {
    ingress = [{ network = "office", ports = [1, 65535] }]
    egress  = [{ network = "office", ports = [1, 65535] }]
  }

  assert {
    condition     = output.allow_in == ["10.1.0.0/16:1", "10.1.0.0/16:65535"]
    error_message = "allow_in is ${jsonencode(output.allow_in)}."
  }

  assert {
    condition     = output.allow_out == ["10.1.0.0/16:1", "10.1.0.0/16:65535"]
    error_message = "allow_out is ${jsonencode(output.allow_out)}."
  }
}

run "need_4_refuses_ingress_port_0" {
  command = plan

  variables {
    ingress = [{ network = "office", ports = [443] }, { network = "office", ports = [443, 0] }]
  }

  expect_failures = [var.ingress]
}

run "need_4_refuses_ingress_port_65536" {
  command = plan

  variables {
    ingress = [{ network = "office", ports = [443] }, { network = "office", ports = [443, 65536] }]
  }

  expect_failures = [var.ingress]
}

run "need_4_refuses_egress_port_0" {
  command = plan

  variables {
    egress = [{ network = "office", ports = [443] }, { network = "office", ports = [443, 0] }]
  }

  expect_failures = [var.egress]
}

run "need_4_refuses_egress_port_65536" {
  command = plan

  variables {
    egress = [{ network = "office", ports = [443] }, { network = "office", ports = [443, 65536] }]
  }

  expect_failures = [var.egress]
}

run "need_5_refuses_ingress_from_an_unknown_network" {
  command = plan

  variables {
    ingress = [{ network = "office", ports = [443] }, { network = "ofice", ports = [443] }]
  }

  expect_failures = [output.allow_in]
}

run "need_5_refuses_egress_to_an_unknown_network" {
  command = plan

  variables {
    egress = [{ network = "office", ports = [443] }, { network = "ofice", ports = [443] }]
  }

  expect_failures = [output.allow_out]
}

run "need_6_refuses_another_port_from_anywhere" {
  command = plan

  variables {
    ingress = [{ network = "office", ports = [443] }, { network = "anywhere", ports = [443, 22] }]
  }

  expect_failures = [output.allow_in]
}

run "need_6_accepts_the_web_from_anywhere_and_the_rest_from_inside" {
  command = plan

  variables {
    ingress = [{ network = "anywhere", ports = [80, 443] }, { network = "office", ports = [22] }]
  }

  assert {
    condition     = output.allow_in == ["0.0.0.0/0:80", "0.0.0.0/0:443", "10.1.0.0/16:22"]
    error_message = "allow_in is ${jsonencode(output.allow_in)}."
  }
}
