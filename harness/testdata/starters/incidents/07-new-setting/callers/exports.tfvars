name = "exports"

delivery = {
  keep_days = 14
}
