# Written by a script, which gives null for every setting that is not filled in.
database  = "metrics"
keep_days = null
