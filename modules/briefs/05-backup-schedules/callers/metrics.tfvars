# Written by a script, which gives null for every setting that is not filled in.
# スクリプトが生成し、未入力の設定はすべて null になります。
database  = "metrics"
keep_days = null
