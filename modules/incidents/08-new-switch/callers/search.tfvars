service = "search"
port    = 9200

tracing = true
tracing_options = {
  percent = 1
  skip    = ["/health"]
}
