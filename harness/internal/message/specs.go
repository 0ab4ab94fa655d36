package message

// The labels of a failure's rows.
var (
	Given = text("given", "入力")
	Want  = text("want", "期待")
	Got   = text("got", "実際")
	Edit  = text("edit", "修正")
	Setup = text("setup", "環境")
)

// What a spec gave, wanted and got.
var (
	LeftOut             = text("{1} is left out", "{1} を省略")
	Absent              = text("{1} is absent", "{1} がない")
	NoError             = text("no error: the input was accepted", "エラーにならず、入力が受け入れられた")
	AnOutput            = text("an output named {1}", "{1} という出力値")
	NoSuchOutput        = text("no output named {1}", "{1} という出力値がない")
	BlockedByType       = text("blocked by the type of {1}", "{1} の型が拒否する")
	BlockedByValidation = text("blocked by a validation of {1}", "{1} の validation が拒否する")
	BlockedByNullable   = text("blocked because {1} may not be null", "{1} は null にできないため拒否される")
	BlockedByVariable   = text("blocked by {1}", "{1} が拒否する")
	BlockedAsMissing    = text("blocked because {1} is required", "{1} は必須のため拒否される")
	ErrorInside         = text("an error inside {1}", "{1} の内部でエラーになる")
	ErrorFurtherIn      = text("an error further in, at {1}", "境界を通り抜け、{1} でエラーになった")
	ValidationCrashed   = text("a validation that crashed instead of giving its message, at {1}",
		"{1} の validation が、メッセージを出さずに自身の式でエラーになった")
	EchoTouched = text("{1} is right. The output must return it untouched.",
		"{1} は正しい値です。出力値では手を加えずにそのまま返してください。")
)

// What ends a whole step.
var (
	DoesNotLoad          = text("a module that does not load", "モジュールを読み込めない")
	Incomplete           = text("a module that lacks part of its task", "課題に必要な宣言がモジュールにない")
	ExampleDoesNotLoad   = text("a var file that does not load", "変数ファイルを読み込めない")
	PredictionsDoNotLoad = text("predictions that do not load", "予想のファイルを読み込めない")
	VariableMissing      = text("{1} is not declared.", "{1} が宣言されていません。")
	ChildVariableMissing = text("{1} is not there. The step must call that module once, "+
		"without count or for_each, and the module must declare that variable.",
		"{1} がありません。このモジュールを count や for_each なしで呼び出し、"+
			"モジュール側でこの変数を宣言してください。")
	Runaway       = text("an engine that was stopped", "エンジンを停止した")
	RunawayAdvice = text("The module used more than {1} seconds, or too much memory or output.\n"+
		"Look for an expression that runs or grows without end, such as nested for, a wide format or a huge number.",
		"モジュールの処理が {1} 秒を超えたか、メモリや出力が大きくなりすぎました。\n"+
			"for の深い入れ子、極端な幅の format、巨大な数値など、終わらない式や膨らみ続ける式がないか確認してください。")
	DirectoryInTheWay = text("This lies in a directory named {1}, where a file of that name belongs. "+
		"Rename the directory.",
		"{1} という名前のフォルダの中にありますが、そこには同じ名前のファイルが置かれます。フォルダの名前を変更してください。")
	EngineGaveUp = text("a module that the engine cannot apply", "エンジンがモジュールを適用できない")
)

// Predictions.
var (
	WhatArrives  = text("what arrives: a literal value, or the word blocked", "届く値のリテラル、または blocked")
	GuessMissing = text("no line for {1}. Write one: {1} = ...",
		"{1} の行がありません。{1} = ... と書いてください。")
	GuessNotLiteral = text("{1} is no plain literal. "+
		"Write the value itself, such as 7, \"a\", null, [1, 2] or { a = 1 }, or blocked.",
		"{1} がリテラルではありません。"+
			"7、\"a\"、null、[1, 2]、{ a = 1 } のように値そのものを書くか、blocked と書いてください。")
	BlockedIsQuoted = text("{1} = \"blocked\", which is a string. The word goes without quotes.",
		"{1} = \"blocked\" では文字列になります。blocked は引用符なしで書いてください。")
	GuessWrong = text("{1}, which is not what happens\nThink again first; then see why with\n{2}",
		"{1} という予想は外れています\nまずはもう一度考えてみてください。理由は次のコマンドで確かめられます。\n{2}")
)
