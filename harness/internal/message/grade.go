package message

// The help of `kata grade`.
var (
	GradeShort = text("Score submissions with this copy's specs", "このコピーのテストで提出物を採点する")
	GradeLong  = text("Score submissions with this copy's specs and modules.\n\nA DIR is one submission, or a folder of them. With none, this checkout is graded.\nEach step is worth 10: 8 for its module and 2 for its predictions.\nThe exit code is 0 whatever the scores, and 2 if the grader itself cannot work.",
		"このコピーのテストとモジュールを使って提出物を採点します。\n\nDIR には提出物 1 つか、提出物を集めたフォルダを指定します。省略するとこのコピー自体を採点します。\n配点は各ステップ 10 点（モジュール 8 点、予想 2 点）です。\n終了コードは点数に関係なく 0 で、採点する側に問題があるときは 2 です。")
	GradeFormatFlag  = text("the report's `FORMAT`: {1}", "レポートの形式 `FORMAT`: {1}")
	GradeOutputFlag  = text("write the report to `FILE` instead of standard output", "レポートを標準出力ではなく `FILE` に書き出す")
	GradeSummaryFlag = text("also write the scores and failures to `FILE`, as Markdown", "点数と失敗の内容を Markdown で `FILE` にも書き出す")
	GradeSeedFlag    = text("the `NUMBER` from which specs draw their inputs (default KATA_SEED, else 1)", "テストが入力を生成するときのシード `NUMBER`（省略時は KATA_SEED、それもなければ 1）")
	GradeTimeoutFlag = text("the `TIME` that one step of one submission may take", "提出物 1 つの 1 ステップにかけてよい時間 `TIME`")
)

// Why nothing was graded.
var (
	GradeNoSuchFormat = text("There is no format {1}. The formats are {2}.", "{1} という形式はありません。指定できるのは {2} です。")
	GradeNeedsOne     = text("The format {1} describes one submission, but {2} were found. Name one, or choose csv or json.",
		"{1} 形式で表せる提出物は 1 つだけですが、{2} 件見つかりました。1 つを指定するか、csv か json を選んでください。")
	GradeBadTimeout = text("--timeout must be more than zero, such as 90s or 5m.", "--timeout には 90s や 5m のように、0 より長い時間を指定してください。")
	GradeSameFile   = text("--output and --summary both name {1}. Give each its own file.", "--output と --summary の両方に {1} が指定されています。別々のファイルにしてください。")
	GradeNoFolder   = text("{1} cannot be opened as a folder: {2}.", "{1} をフォルダとして開けません: {2}。")
	GradeNoWork     = text("{1} is neither a submission nor a folder of submissions. A submission is a copy of the kata, with its steps folder.",
		"{1} は提出物でも、提出物を集めたフォルダでもありません。提出物とは、steps フォルダを含む tfkata のコピーのことです。")
	GradeNoSteps   = text("This copy of the kata has no steps to grade with.", "この tfkata のコピーには、採点に使うステップがありません。")
	GradeUnwritten = text("The report cannot be written to {1}: {2}.", "レポートを {1} に書き込めません: {2}。")
	GradeNotAFile  = text("a folder, a link or a device has that name", "同じ名前のフォルダ、リンク、またはデバイスがあります")
	GradeStdout    = text("standard output", "標準出力")
	GradeStopped   = text("Grading stopped at {1}, and no report was written.\n{2}", "{1} の採点中に中断しました。レポートは出力していません。\n{2}")
	GradeChanged   = text("The files of {1} changed while they were graded. Run the command again once nothing writes to them.",
		"採点中に {1} のファイルが変更されました。書き込みが終わってから、もう一度実行してください。")
)

// Progress.
var (
	GradeCompiling = text("Compiling the specs ({1}, seed {2})", "テストをコンパイルしています（{1}、シード {2}）")
	GradeProgress  = text("Judged {1} of {2} distinct answers", "内容の異なる解答 {2} 件のうち {1} 件を判定しました")
)

// What is the matter with a submission, besides wrong answers.
var (
	GradeNoStepsFolder = text("no steps folder", "steps フォルダがありません")
	GradeStepMissing   = text("missing", "フォルダがありません")
	GradeDoesNotLoad   = text("does not load, or was stopped at a limit", "読み込めないか、上限に達して停止しました")
	GradeTimedOut      = text("not finished within {1}", "{1} 以内に終わりませんでした")
)

// The words of a report.
var (
	GradeSubmission  = text("Submission", "提出物")
	GradeStep        = text("Step", "ステップ")
	GradeModule      = text("Module", "モジュール")
	GradePredictions = text("Predictions", "予想")
	GradeScore       = text("Score", "点数")
	GradeTotal       = text("Total", "合計")
	GradeProblems    = text("Problems", "問題のあった提出物")
	GradePassed      = text("{1} of {2} specs pass", "テスト {2} 件中 {1} 件成功")
	GradeJudgedWith  = text("Judged with {1}, seed {2}.", "{1}、シード {2} で判定しました。")
	GradeMore        = text("Failures not shown: {1}. `go tool kata check {2}` lists them all.", "ほかに {1} 件の失敗があります。`go tool kata check {2}` ですべて表示できます。")
	GradeTeachAgain  = text("To teach again: the specs that most students fail", "復習したいところ: 間違えた人が多いテスト")
	GradeFailedBy    = text("{1} of {2}", "{2} 人中 {1} 人")
	GradeNoneWrong   = text("No spec met a wrong answer.", "誤答のあったテストはありません。")
)
