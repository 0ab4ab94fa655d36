# The new caller. It needs the next release.
# 新しい呼び出し側です。次のリリースが必要です。
database = "ledger"

schedules = {
  nightly = { keep_days = 14 }
  weekly  = { every_days = 7, keep_days = 90 }
}
