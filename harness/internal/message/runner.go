package message

// Building and running the specs.
var (
	CacheUnusable = text("The cache cannot be written: {1}\nSet KATA_CACHE to a directory that you can write to.",
		"キャッシュに書き込めません: {1}\nKATA_CACHE に書き込めるフォルダを設定してください。")
	SpecsDoNotBuild = text("The specs do not compile. "+
		"They need Go 1.26 or later on PATH, and their Go files as shipped.\n{1}",
		"テストをコンパイルできません。PATH に Go 1.26 以降があり、Go のファイルが配布時のままであることを確認してください。\n{1}")
	SpecsDidNotFinish = text("The specs did not run to their end ({2}). To see why, run `go test ./{1}`.\n"+
		"If they run there, set KATA_CACHE to another directory.",
		"テストが最後まで実行されませんでした ({2})。`go test ./{1}` で原因を確認してください。\n"+
			"そちらでは動く場合は、KATA_CACHE に別のフォルダを設定してください。")
	FailedOutsideHarness = text("a failure in the spec's own words, which `go test ./{1}` shows",
		"テスト独自のメッセージで失敗した。内容は `go test ./{1}` で確認できます")
	SetupProblem = text("{1} cannot be judged, through no fault of the answer:\n{2}",
		"{1} を判定できません。解答ではなく環境の問題です:\n{2}")
)

// What a plain `go test` prints after an exercise's first failures.
var (
	MoreLabel = text("more", "ほか")
	MoreFail  = text("{1} more failing. To see more: go tool kata check {2}",
		"あと {1} 件が不合格です。続きを表示: go tool kata check {2}")

	BeginWithSteps = text("Red is how the kata begins. Take the steps in order, from {1}\n"+
		"To be led from your first unsolved step, with a verdict on every save:\n    go tool kata watch",
		"はじめは不合格で正常です。ステップは {1} から順に進めてください。\n"+
			"次のコマンドは、未合格の最初のステップから案内し、保存するたびに判定します:\n    go tool kata watch")
	BeginWithTrack = text("Each exercise begins with its README. The first is {1}\n"+
		"To be led from your first unsolved exercise, with a verdict on every save:\n    go tool kata watch",
		"どの課題も README を読むところから始めます。最初は {1} です。\n"+
			"次のコマンドは、未合格の最初の課題から案内し、保存するたびに判定します:\n    go tool kata watch")
)
