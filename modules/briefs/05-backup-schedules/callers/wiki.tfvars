database = "wiki"
