service       = "checkout"
zones         = ["east-a", "east-b", "east-c"]
debug_console = false
