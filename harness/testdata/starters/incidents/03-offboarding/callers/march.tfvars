users = [
  { login = "u1007", role = "developer" },
  { login = "u1042", role = "admin" },
  { login = "u1135", role = "developer" },
  { login = "u1260" },
]
