# The pipeline writes this file. The passwords here are made up.
database = "orders"

users = {
  checkout = { role = "writer", password = "made-up-1" }
  reports  = { password = "made-up-2" }
}
