package message

// The command line's help.
var (
	KataShort = text(
		"Learn what the types of Terraform and OpenTofu variables block, convert and drop",
		"Terraform と OpenTofu の変数の型が、何を拒否し、変換し、破棄するのかを学ぶ")
	StatusShort = text("Show your progress and what to do next", "進み具合と、次にやることを表示する")
	CheckShort  = text(
		"Show the failures of an exercise",
		"課題の失敗を表示する")
	WatchShort    = text("Check again on every save", "保存するたびに自動でチェックする")
	HintShort     = text("Show a hint", "ヒントを表示する")
	SolutionShort = text("Show the diff from your files to the solution", "手元のファイルと解答の差分を表示する")
	ResetShort    = text(
		"Go back to the starter, after saving your files",
		"ファイルを退避してから、初期状態に戻す")
	DoctorShort = text("Check Go, the engine and the specs", "Go、エンジン、テストが動くかを診断する")
	StepHelp    = text(
		"STEP is a number such as 3, a directory's name or its path.\nAny other exercise is given by its name or its path.",
		"STEP には 3 のような番号、フォルダ名、またはパスを指定します。\nステップ以外の課題は名前かパスで指定します。")
	NoStepHelp = text(
		"Without STEP, the first unsolved step is taken, and after the steps the first unsolved exercise.",
		"省略すると、まだ合格していない最初のステップ（すべて合格していれば、その先の課題）が対象になります。")

	JSONFlag  = text("print JSON, for tools", "ツール向けに JSON で出力する")
	LevelFlag = text(
		"1 is the idea, 2 the construct, 3 a near example",
		"1 は考え方、2 は使う構文、3 は似た例")
	YesFlag     = text("do not ask first", "確認せずに表示する")
	InstallFlag = text(
		"fetch OpenTofu if there is no working engine",
		"使えるエンジンがなければ OpenTofu を取得する")
	HelpFlag = text("show this help", "このヘルプを表示する")

	UsageHeading    = text("Usage:", "使い方:")
	CommandsHeading = text("Commands:", "コマンド:")
	ExamplesHeading = text("Examples:", "例:")
	FlagsHeading    = text("Flags:", "オプション:")
	FlagDefault     = text("(default ", "(デフォルト: ")
)

// Mistakes on the command line.
var (
	BadUsage       = text("{1}\nFor help, run: {2} --help", "{1}\n使い方: {2} --help")
	UnknownCommand = text("There is no command {1}.", "{1} というコマンドはありません。")
	ArgumentCount  = text(
		"Wrong number of arguments ({1}) for: {2}",
		"引数の数（{1} 個）が正しくありません。書式: {2}")
	UnknownFlag       = text("There is no flag {1}.", "{1} というオプションはありません。")
	FlagNeedsValue    = text("--{1} needs a value.", "--{1} には値が必要です。")
	BadFlagValue      = text("--{1} cannot be {2}. {3}", "--{1} に {2} は指定できません。{3}")
	FlagTakesNumber   = text("It takes a whole number.", "整数を指定してください。")
	FlagTakesBool     = text("It takes true or false.", "true か false を指定してください。")
	FlagTakesDuration = text("It takes a time such as 90s or 3m.", "90s や 3m のように時間を指定してください。")
	BadLevel          = text("--level must be 1, 2 or 3.", "--level には 1、2、3 のいずれかを指定してください。")
)
