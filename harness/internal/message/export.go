package message

// `kata export`.
var (
	ExportShort = text("Write the students' copy, without solutions", "解答を含まない受講者用のコピーを書き出す")
	ExportLong  = text("Write the students' copy into DIR, which must be new or empty.\n\nIt has the pristine starters, whatever steps/ holds here, and no solutions and no history.",
		"受講者用のコピーを DIR に書き出します。DIR は新しいフォルダか空のフォルダにしてください。\n\n手元の steps/ の内容にかかわらず各ステップは初期状態になり、解答や履歴は含まれません。")
	ExportVendorFlag = text("include the Go libraries, so that the copy runs with no network", "ネットワークなしで動くように Go のライブラリを同梱する")

	ExportVendoring = text("Adding the Go libraries", "Go のライブラリを同梱しています")
	ExportDone      = text("The students' copy is in {1}.", "受講者用のコピーを {1} に書き出しました。")

	ExportNotEmpty  = text("{1} is not empty, so nothing was written. Name a new or empty folder.", "{1} は空ではないため、何も書き出していません。新しいフォルダか空のフォルダを指定してください。")
	ExportUnwritten = text("The copy cannot be written to {1}: {2}", "コピーを {1} に書き出せません: {2}")
	ExportNoStarter = text("{1} has no usable starter in {2}. If the step is new, run `make starters`.",
		"{1} の初期状態が {2} にないか、使えない状態です。追加したばかりのステップなら `make starters` を実行してください。")
	ExportBadMarker = text("{1}:{2}: this marker has no partner. A passage for maintainers runs from a maintainers:begin line to a maintainers:end line.",
		"{1}:{2}: このマーカーには対になるものがありません。メンテナー向けの箇所は maintainers:begin の行と maintainers:end の行で囲んでください。")
	ExportNoVendor = text("The Go libraries cannot be added, so nothing was written. This needs Go on PATH, and the network once.\n{1}",
		"Go のライブラリを同梱できなかったため、何も書き出していません。PATH 上の Go と、初回のみネットワーク接続が必要です。\n{1}")
)
