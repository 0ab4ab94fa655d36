package message

// The command line's help.
var (
	KataShort = text("Learn what the types of Terraform and OpenTofu variables block, convert and drop",
		"Terraform と OpenTofu の変数の型が、何を拒否し、変換し、捨てるのかを学ぶ")
	StatusShort   = text("Show your progress and what to do next", "進み具合と、次にやることを表示する")
	CheckShort    = text("Show every failure of a step or an incident", "ステップやインシデントの失敗をすべて表示する")
	WatchShort    = text("Check again on every save", "保存するたびに自動でチェックする")
	HintShort     = text("Show a hint", "ヒントを表示する")
	SolutionShort = text("Show the diff from your files to the solution", "手元のファイルと解答の差分を表示する")
	ResetShort    = text("Go back to the starter, after saving your files", "ファイルを退避してから、初期状態に戻す")
	DoctorShort   = text("Check Go, the engine and the specs", "Go、エンジン、テストが動くかを診断する")
	StepHelp      = text("STEP is a number such as 3, a directory's name or its path.", "STEP には 3 のような番号、フォルダ名、またはパスを指定します。")
	IncidentHelp  = text("An incident is given by its name or its path.", "インシデントは名前かパスで指定します。")
	NoStepHelp    = text("Without STEP, the first unsolved step is taken, and after the steps the first unsolved incident.",
		"省略すると、まだ合格していない最初のステップ（すべて合格していればインシデント）が対象になります。")

	JSONFlag    = text("print JSON, for tools", "ツール向けに JSON で出力する")
	LevelFlag   = text("1 is the idea, 2 the construct, 3 a near example", "1 は考え方、2 は使う構文、3 は似た例")
	YesFlag     = text("do not ask first", "確認せずに表示する")
	InstallFlag = text("fetch OpenTofu if there is no working engine", "使えるエンジンがなければ OpenTofu を取得する")
	HelpFlag    = text("show this help", "このヘルプを表示する")

	// UsageTemplate is in cobra's notation.
	UsageTemplate = text(`Usage:
  {{.UseLine}}{{if .HasAvailableSubCommands}}
  {{.CommandPath}} COMMAND

Commands:{{range .Commands}}{{if .IsAvailableCommand}}
  {{rpad .Name .NamePadding}} {{.Short}}{{end}}{{end}}{{end}}{{if .HasExample}}

Examples:
{{.Example}}{{end}}

Flags:
{{.Flags.FlagUsages}}`, `使い方:
  {{.UseLine}}{{if .HasAvailableSubCommands}}
  {{.CommandPath}} COMMAND

コマンド:{{range .Commands}}{{if .IsAvailableCommand}}
  {{rpad .Name .NamePadding}} {{.Short}}{{end}}{{end}}{{end}}{{if .HasExample}}

例:
{{.Example}}{{end}}

オプション:
{{.Flags.FlagUsages}}`)
	BadUsage = text("{1}\nFor help, run: {2} --help", "コマンドの指定が正しくありません: {1}\n使い方: {2} --help")
	BadLevel = text("--level must be 1, 2 or 3.", "--level には 1、2、3 のいずれかを指定してください。")
)
