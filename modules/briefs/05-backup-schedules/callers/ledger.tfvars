# The new caller. It needs the next release.
database = "ledger"

schedules = {
  nightly = { keep_days = 14 }
  weekly  = { every_days = 7, keep_days = 90 }
}
