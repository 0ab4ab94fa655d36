package message

// Progress through the tracks.
var (
	Preparing = text("Preparing the specs...", "テストを準備しています...")
	Compiling = text(
		"Compiling the specs (the first time takes about a minute)...",
		"テストをコンパイルしています（初回は 1 分ほどかかります）...")
	Checking     = text("Checking {1}...", "{1} をチェックしています...")
	SpecsPassing = text("{1} of {2} specs pass", "テスト {2} 件中 {1} 件に合格")
	CountSolved  = text("{1} of {2} {3}s solved.", "全 {2} {3}中 {1} {3}に合格しています。")
	PlaceInTrack = text("{3} {1} of {2}", "{3} {1}/{2}")
	StepSolved   = text("{1} is solved.", "{1} に合格しました。")
	AllSolved    = text(
		"Every step is solved. Well done!",
		"すべてのステップに合格しました。おめでとうございます！")
	CheatSheet        = text("The cheat sheet has it all on one page: {1}", "全体を 1 ページにまとめたチートシート: {1}")
	LessonBeforeTrack = text("Before the {1}s, read one more lesson: {2}", "{1}の前に読むレッスン: {2}")
	TryYourOwn        = text(
		"Try a module of your own: go tool kata explain --help",
		"自分のモジュールで試す: go tool kata explain --help")
	AndMore         = text("{1} (and {2} more)", "{1}（ほか {2} 件）")
	SeeEachFailure  = text("To see each failure: go tool kata check {1} --all", "すべて表示: go tool kata check {1} --all")
	AllFailuresFlag = text("show every failure in full", "すべての失敗を省略せずに表示する")
	MoreFailures    = text(
		"Failing specs: {1}. To see more: go tool kata check {2}",
		"不合格のテストは {1} 件です。続きを表示: go tool kata check {2}")

	StepNoun     = text("step", "ステップ")
	IncidentNoun = text("incident", "インシデント")
	BriefNoun    = text("brief", "依頼")
	ExerciseNoun = text("exercise", "課題")

	IncidentsAhead = text(
		"Then come the incidents: broken modules that give only the symptom.",
		"その次はインシデントです。壊れたモジュールの原因を、症状だけを手がかりに探します。")
	BriefsAhead = text(
		"Then come the briefs: you write a module's tests, and its interface.",
		"その次は依頼です。モジュールのテストとインターフェースを自分で書きます。")
	MoreAhead        = text("This copy of the kata has more exercises.", "この配布物には追加の課題があります。")
	TrackSolved      = text("Every {1} is solved too.", "{1}もすべて合格です。")
	TrackUnavailable = text(
		"The {1}s come next, but they cannot be checked here.\n{2}",
		"次は{1}ですが、この環境ではチェックできません。\n{2}")

	LessonLabel = text("lesson", "レッスン")
	TicketLabel = text("ticket", "チケット")
	BriefLabel  = text("brief", "依頼書")
	TaskLabel   = text("task", "課題")
	DrillLabel  = text("drill", "ドリル")
	WhyLabel    = text("why", "解説")
	NextLabel   = text("next", "次へ")
	HintLabel   = text("stuck?", "ヒント")

	HintHeading = text("Hint {1} of {2} for {3}: {4}", "{3} のヒント {1}/{2}: {4}")
	NextHint    = text(
		"For more: go tool kata hint {1} --level {2}",
		"次のヒント: go tool kata hint {1} --level {2}")
	NoHints = text("{1} has no hints. Its task is in {2}", "{1} にヒントはありません。課題の説明: {2}")
)

// watch. A line of keys must fit 80 columns.
var (
	StillChecking    = text("Checking the other specs...", "残りのテストをチェックしています...")
	FailureShortened = text("To see all of it: go tool kata check {1}", "全体を表示: go tool kata check {1}")

	WatchKeys = text(
		"Save a file to check again.  h: hint  q: quit",
		"保存すると再チェックします。  h: ヒント  q: 終了")
	WatchKeysMore = text(
		"Page {1} of {2}.  Space: next page  h: next hint  q: quit",
		"{1}/{2} ページ  スペース: 次のページ  h: 次のヒント  q: 終了")
	WatchKeysNext = text("Enter: next {1}  q: quit", "Enter: 次の{1}へ  q: 終了")
	WatchKeysLast = text("Enter: continue  q: quit", "Enter: 続ける  q: 終了")
)

// TotalTooLarge says why an exercise's directory as a whole is too much to read.
var TotalTooLarge = text(
	"With this file, the exercise's files pass the limit of {1} KiB in total. Move out what it does not need.",
	"このファイルを含めると、ファイルの合計サイズが上限の {1} KiB を超えます。不要なものを外に移してください。")

// solution and reset.
var (
	NoSolutions = text(
		"This copy of the kata has no solution for {1}. Try: go tool kata hint {2}",
		"この配布物には {1} の解答が含まれていません。ヒントを見てみましょう: go tool kata hint {2}")
	ConfirmSolution = text(
		"{1} is not solved yet. Show the solution anyway? [y/N] ",
		"{1} にはまだ合格していません。解答を表示しますか？ [y/N] ")
	SolutionKept = text(
		"Not shown. For a smaller push: go tool kata hint {1}\nTo see it after all: go tool kata solution {1} --yes",
		"表示しませんでした。ヒントを見る: go tool kata hint {1}\nやはり解答を見る: go tool kata solution {1} --yes")
	SameAsSolution = text("Your files are the same as the solution.", "手元のファイルは解答と同じです。")

	ResetDone = text(
		"{1} is back at its starter. Your files are saved in {2}",
		"{1} を初期状態に戻しました。元のファイルの退避先: {2}")
	AlreadyPristine = text(
		"{1} is at its starter. There was nothing to save.",
		"{1} は初期状態です。退避するファイルはありませんでした。")
	NotSaved = text(
		"Your files cannot be saved, so nothing was changed: {1}",
		"ファイルを退避できないため、何も変更していません: {1}")
	ResetCutShort = text(
		"The reset stopped half-way: {1}\nNothing is lost: each of your files is either still in its place or in {2}",
		"リセットが途中で止まりました: {1}\nファイルは失われていません。元のフォルダか、次の場所にあります: {2}")
)
