service = "cart"

tracing         = true
tracing_options = { percent = 10 }
