package message

// Building and running the specs.
var (
	CacheUnusable = text("The cache cannot be written: {1}\nSet KATA_CACHE to a directory that you can write to.",
		"キャッシュに書き込めません: {1}\nKATA_CACHE に書き込めるフォルダを設定してください。")
	SpecsDoNotBuild = text("The specs do not compile. They need Go 1.26 or later on PATH, and their Go files as shipped.\n{1}",
		"テストをコンパイルできません。PATH に Go 1.26 以降があり、Go のファイルが配布時のままであることを確認してください。\n{1}")
	SpecsDidNotFinish = text("The specs did not run to their end ({2}). To see why, run `go test ./{1}`.",
		"テストが最後まで実行されませんでした ({2})。`go test ./{1}` で原因を確認してください。")
	FailedOutsideHarness = text("a failure that only `go test -v ./{1}` can show", "詳細は `go test -v ./{1}` で確認してください")
	SetupProblem         = text("{1} cannot be judged, through no fault of the answer:\n{2}",
		"{1} を判定できません。解答ではなく環境の問題です:\n{2}")
)
