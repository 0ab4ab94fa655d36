users = [
  { login = "u1042", role = "admin" },
  { login = "u1135", role = "developer" },
  { login = "u1260" },
]
