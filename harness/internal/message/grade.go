package message

// The help of `kata grade`.
var (
	GradeShort = text("Score submissions with this copy's specs", "このコピーのテストで提出物を採点する")
	GradeLong  = text(`Score submissions with this copy's specs and modules.

A PATH is a directory or a zip: one submission, or a class of them, such as a download
from Moodle or Canvas. With none, this checkout is graded.
Each exercise is worth 10: 2 for its predictions, if it has any, and the rest for its module.
The exit code is 0 whatever the scores, and 2 if the grader itself cannot work.`,
		`このコピーのテストとモジュールを使って提出物を採点します。

PATH にはフォルダか zip を指定します。提出物 1 つでも、Moodle や Canvas からダウンロードした
クラス全員分でもかまいません。省略するとこのコピー自体を採点します。
配点は各課題 10 点です（予想があれば予想が 2 点、残りがモジュール）。
終了コードは点数に関係なく 0 で、採点する側に問題があるときは 2 です。`)
	GradeFormatFlag = text("the report's `FORMAT`: {1}", "レポートの形式 `FORMAT`: {1}")
	GradeOutputFlag = text("write the report to `FILE` instead of standard output",
		"レポートを標準出力ではなく `FILE` に書き出す")
	GradeSummaryFlag = text("also write the scores and failures to `FILE`, as Markdown",
		"点数と失敗の内容を Markdown で `FILE` にも書き出す")
	GradeFeedbackFlag = text("also write a page for each submission into `DIR`, or into NAME.zip for Moodle",
		"返却用のページを `DIR` か、Moodle 用の NAME.zip に書き出す")
	GradeRosterFlag = text("with --format csv: add the scores to the gradebook in `FILE`",
		"--format csv と併用し、成績表 `FILE` に点数を記入して出力する")
	GradeMatchFlag = text("the gradebook's `COLUMN` that identifies each student", "受講者を照合する成績表の列 `COLUMN`")
	GradeTeamsFlag = text("like --match, but rows may share a key in `COLUMN`",
		"--match と同じだが、列 `COLUMN` の値が同じ全員に記入する")
	GradeIntoFlag      = text("write the scores into the empty cells of `COLUMN`", "成績表の列 `COLUMN` の空欄に点数を記入する")
	GradeOverwriteFlag = text("with --into: also replace numbers", "--into と併用し、記入済みの数値も置き換える")
	GradeClassFlag     = text("read each PATH as a class", "各 PATH をクラス全員分として読む")
	GradeOneFlag       = text("read each PATH as one submission", "各 PATH を 1 つの提出物として読む")
	GradeStepsFlag     = text("grade only this `LIST`, such as 1-5 or 1,2,4 or a track's name (default all the steps)",
		"採点する範囲 `LIST`。例: 1-5、1,2,4、トラックの名前（省略時は全ステップ）")
	GradePartialFlag = text("give a module points for the specs that it passes beyond the starter's",
		"初期状態より多く合格したテストの割合で部分点を与える")
	GradePlatformFlag = text("judge with OpenTofu {1}, as the platforms do; fetches it if need be",
		"採点サービスと同じ OpenTofu {1} で判定する（なければダウンロードする）")
	GradeSeedFlag = text("the `NUMBER` from which specs draw their inputs (default KATA_SEED, else 1)",
		"テストが入力を生成するときのシード `NUMBER`（省略時は KATA_SEED、それもなければ 1）")
	GradeTimeoutFlag = text("the `TIME` that one step of one submission may take",
		"提出物 1 つの 1 ステップにかけてよい時間 `TIME`")
)

// Why nothing was graded.
var (
	GradeNoSuchFormat = text("There is no format {1}. The formats are {2}.",
		"{1} という形式はありません。指定できるのは {2} です。")
	GradeNeedsOne = text("The format {1} describes one submission, but {2} were found. "+
		"Name one, or choose csv or json.",
		"{1} 形式で表せる提出物は 1 つだけですが、{2} 件見つかりました。1 つを指定するか、csv か json を選んでください。")
	GradeFlagNeeds  = text("{1} needs {2}.", "{1} は {2} と一緒に指定してください。")
	GradeNotBoth    = text("Give {1} or {2}, not both.", "{1} と {2} は同時に指定できません。")
	GradeClassOrOne = text("{1} could be one submission or a class. Say which with --one or --class.",
		"{1} は 1 つの提出物とも、クラス全員分とも読めます。--one か --class を付けてください。")
	GradeBadTimeout = text("--timeout must be more than zero, such as 90s or 5m.",
		"--timeout には 90s や 5m のように、0 より長い時間を指定してください。")
	GradeBadSteps = text("In --steps, {1} names nothing. Write a list such as 1-5 or 1,2,4, or a track's name.",
		"--steps の {1} に当たるものがありません。1-5、1,2,4 のような番号か、トラックの名前を指定してください。")
	GradeSameFile = text("{1} and {2} both name {3}. Give each its own file.",
		"{1} と {2} の両方に {3} が指定されています。別々のファイルにしてください。")
	GradeCannotOpen = text("{1} cannot be opened: {2}.", "{1} を開けません: {2}。")
	GradeUnreadable = text("{1} cannot be read: {2}. That is no student's fault, so nothing was graded. "+
		"Make it readable, and run the command again.",
		"{1} を読み込めません: {2}。受講者の責任ではないため、採点していません。読み込めるようにしてから、もう一度実行してください。")
	GradeNoWork = text("{1} is neither a submission nor a directory of submissions: it holds no exercise.",
		"{1} には tfkata の課題がありません。提出物か、提出物を集めたフォルダを指定してください。")
	GradeUnwritten = text("The report cannot be written to {1}: {2}.", "レポートを {1} に書き込めません: {2}。")
	GradeNotAFile  = text("a directory, a link or a device has that name",
		"同じ名前のフォルダ、リンク、またはデバイスがあります")
	GradeStopped = text("Grading stopped at {1}, and no report was written.\n{2}",
		"{1} の採点中に中断しました。レポートは出力していません。\n{2}")
	GradeChanged = text("The files of {1} changed while they were graded. "+
		"Run the command again once nothing writes to them.",
		"採点中に {1} のファイルが変更されました。書き込みが終わってから、もう一度実行してください。")
	GradeSlowStarter = text("Even the starter of {1} takes more than {3} here. "+
		"This machine is too slow for a timeout of {2}, so nobody is blamed. Raise --timeout, or grade elsewhere.",
		"{1} は初期状態のままでも {3} 以上かかります。制限時間 {2} に対してこのマシンが遅いので、減点はしていません。"+
			"--timeout を延ばすか、別のマシンで採点してください。")
)

// Progress, and how the paths were read.
var (
	GradeCompiling   = text("Compiling the specs ({1}, seed {2})", "テストをコンパイルしています（{1}、シード {2}）")
	GradeProgress    = text("Judged {1} of {2} distinct answers", "内容の異なる解答 {2} 件のうち {1} 件を判定しました")
	GradeReadAsClass = text("{1} was read as a class. If it is one submission, add --one.",
		"{1} はクラス全員分として読みました。1 人の提出物なら --one を付けてください。")
	GradePassedOver = text("Passed over: {1}", "採点の対象外: {1}")
)

// What is the matter with a submission, besides wrong answers. The first four
// stand in CSV files that instructors have kept, so their wording stays.
var (
	GradeNoCopy      = text("no steps folder", "steps フォルダがありません")
	GradeStepMissing = text("missing", "フォルダがありません")
	GradeDoesNotLoad = text("does not load, or was stopped at a limit", "読み込めないか、上限に達して停止しました")
	GradeTimedOut    = text("not finished within {1}", "{1} 以内に終わりませんでした")

	GradeNoneGraded = text("holds none of the graded exercises (an older copy gets them from `export --update`)",
		"採点する課題が 1 つもありません。古いコピーには `export --update` で追加できます")
	GradeSeveralCopies = text("holds copies with different answers: {1}", "解答の異なるコピーがあります: {1}")
	GradeTooMany       = text("past the limit of {1} copies or {1} zips", "コピーか zip が上限の {1} 個を超えています")
	GradeOtherBranches = text("untouched, but the work may be on another branch: {1}",
		"未着手ですが、解答が別のブランチにあるかもしれません: {1}")
	GradeLooseWork = text("untouched, but the work may be in {1}", "未着手ですが、解答が {1} にあるかもしれません")
	GradeOldEngine = text("the grader's engine is too old for {1}, and {2} would settle the score",
		"採点に使ったエンジンは {1} の書き方に対応していません。{2} で採点すると点数が決まります")
	GradeUntouched = text("nothing was attempted: the files are as they were handed out",
		"未着手です。ファイルは配布したときのままです")
)

// Why a zip cannot be used.
var (
	ZipBroken      = text("the zip is broken and cannot be read ({1})", "zip が壊れていて読み込めません（{1}）")
	ZipEncrypted   = text("the zip has a password, so it cannot be read", "zip にパスワードが付いているため読み込めません")
	ZipOtherFormat = text("neither a zip nor a directory, so it was not read", "zip でもフォルダでもないため読み込んでいません")

	ZipTooManyEntries = text("the zip is past the limit of {1} entries, or their names are too long",
		"zip の項目数が上限の {1} 個を超えているか、項目の名前が長すぎます")
	ZipPathTooLong = text("a path in the zip is past the limit of {1} bytes",
		"zip の中のパスが上限の {1} バイトを超えています")
	ZipInnerTooLarge = text("this zip inside a zip is past the limit of {1} MiB",
		"zip の中の zip が上限の {1} MiB を超えています")
	ZipTooDeep = text("zips are nested past the limit of {1} levels", "zip の入れ子が上限の {1} 段を超えています")
)

// The gradebook.
var (
	RosterNotCSV = text("{1} cannot be read as CSV: {2}.", "{1} を CSV として読み込めません: {2}。")
	RosterEmpty  = text("{1} lists no student. It needs a header, and a row for each student.",
		"{1} に受講者がいません。見出しの行と、受講者ごとの行が必要です。")
	RosterNotUTF8 = text("{1} is not UTF-8, at line {2}. It may be a spreadsheet's own file, UTF-16, "+
		`Shift_JIS or Windows-1252. Save it as "CSV UTF-8".`,
		"{1} の {2} 行目が UTF-8 ではありません。表計算ソフト独自の形式、UTF-16、Shift_JIS などは読めません。"+
			"「CSV UTF-8」で保存し直してください。")
	RosterNoColumn = text("The gradebook must have exactly one column {1}. Its columns are: {2}",
		"成績表には {1} という列がちょうど 1 つ必要です。今ある列: {2}")
	RosterNoKey = text("Add --match COLUMN, or --teams COLUMN, to say which column identifies the students: {1}",
		"受講者を照合する列を --match か --teams で指定してください。今ある列: {1}")
	RosterIntoKey = text("{1} identifies the students, so --into needs another column.",
		"{1} は照合に使う列です。--into には別の列を指定してください。")

	RosterPrefix      = text(`The prefix "{1}" was removed from the names.`, "名前の先頭の「{1}」を除いて照合しました。")
	RosterNotEntered  = text("{1} matches {2}, so its score was not entered.", "{1} は{2}ため、点数を記入していません。")
	RosterNoRow       = text("no row", "どの行とも一致しない")
	RosterSeveralRows = text("several rows", "複数の行と一致する")
	RosterKeptText    = text(`kept "{1}", and did not enter {2}`, "「{1}」を残し、{2} は記入していません")
	RosterKeptNumber  = text("kept {1}; --overwrite would enter {2}", "{1} を残しました。--overwrite を付けると {2} を記入します")
	RosterReplaced    = text("replaced {1} with {2}", "{1} を {2} に置き換えました")
	RosterLate        = text("{1} was handed in late.", "{1} は期限後の提出です。")
	RosterMaximum     = text("The gradebook's maximum is {1}, but these scores are out of {2}.",
		"成績表の満点は {1} ですが、記入した点数は {2} 点満点です。")

	RosterHeading            = text("Which submission fed each row", "各行に記入した提出物")
	RosterRow                = text("line {1}, {2}", "{1} 行目 {2}")
	RosterAbsent             = text("no submission matches this row", "この行に一致する提出物がありません")
	RosterSeveralSubmissions = text("several submissions match this row: {1}", "複数の提出物がこの行に一致します: {1}")
)

// The words of a report.
var (
	GradeSubmission   = text("Submission", "提出物")
	GradeStep         = text("Step", "ステップ")
	GradeModule       = text("Module", "モジュール")
	GradePredictions  = text("Predictions", "予想")
	GradeScore        = text("Score", "点数")
	GradeTotal        = text("Total", "合計")
	GradeNoScore      = text("no score", "点数なし")
	GradeProblem      = text("Problem", "備考")
	GradeFailedBy     = text("{1} of {2}", "{2} 人中 {1} 人")
	GradeJudgedWith   = text("Judged with {1}, seed {2}.", "{1}、シード {2} で判定しました。")
	GradeJudgedPartly = text("Judged with {1}, seed {2}, with partial credit.", "{1}、シード {2}、部分点ありで判定しました。")

	GradeMore = text("Failures not shown: {1}. `go tool kata check {2}` shows more.",
		"ほかに {1} 件の失敗があります。`go tool kata check {2}` で続きを表示できます。")
	GradeNotAttempted = text("Not attempted: {1}. Begin with `go tool kata watch {2}`.",
		"未着手: {1}。`go tool kata watch {2}` で始められます。")
	GradeHandInAgain = text("Hand in again, with just one copy of the `tfkata` folder: "+
		"as a `.zip` with no password, or on your repository's default branch.",
		"`tfkata` フォルダを 1 つだけ、パスワードなしの `.zip` かリポジトリのデフォルトブランチで提出し直してください。")
	GradeTeachAgain = text("To teach again: the specs that most students fail, of those who attempted the step",
		"復習したいところ: 着手した人のうち、間違えた人が多いテスト")
)
