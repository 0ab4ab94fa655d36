package message

// New makes a Text outside this package. The drill's beliefs use it, so that
// each keeps its refutation in its own entry. Call it only to initialise a
// package variable: the Text joins the catalogue, which this package's tests check.
func New(english, japanese string) Text { return text(english, japanese) }

// The help and the errors of kata drill.
var (
	DrillShort = text("Practise predicting what arrives, on questions that are new each time",
		"毎回新しい問題が出るドリルで、届く値を予想する練習をする")
	DrillStepHelp = text("Without STEP, the questions are on all steps mixed.",
		"STEP を省略すると、すべてのステップから出題します。")
	DrillFlagHard = text("ask for the results of tiny modules, with expressions and the environment",
		"式や環境変数を使う小さなモジュールの出力値を問う")
	DrillHardHasNoStep = text("--hard draws on all steps, so it takes no STEP. Run: go tool kata drill --hard",
		"--hard はすべてのステップから出題するため、STEP は指定できません。go tool kata drill --hard を実行してください。")
	DrillFlagCount = text("ask `N` questions", "問題の数 `N`")
	DrillFlagSeed  = text("repeat the round with the number `N`; without it, every round is new",
		"番号 `N` の問題を再現する。省略すると毎回新しい問題になる")
	DrillFlagJSON    = text("print questions and verdicts as lines of JSON", "問題と判定を 1 行ずつ JSON で出力する")
	DrillBadCount    = text("--count must be 1 or more.", "--count には 1 以上を指定してください。")
	DrillNoQuestions = text("There is no drill for {1}. For all steps mixed, run: go tool kata drill",
		"{1} のドリルはありません。すべてのステップから出題するには、go tool kata drill を実行してください。")
)

// A round.
var (
	DrillIntro = text("Answer with the whole value that arrives, or with the word blocked.\n"+
		"Write a set as a list, in the order that the engine prints. q stops.",
		"届く値を丸ごと書くか、拒否されるなら blocked と書いてください。\n"+
			"set は、エンジンが表示する順の list で書きます。q で終了します。")
	DrillHardIntro = text("Answer with the output \"result\", or with blocked if the engine stops.\n"+
		"Each row is a block, and the indented ones are in the child module. q stops.",
		"出力値 result を書くか、エンジンがエラーで止まるなら blocked と書いてください。\n"+
			"各行が 1 つのブロックで、字下げした行は子モジュールの中です。q で終了します。")
	DrillHardPrompt  = text("result? ", "result は？ ")
	DrillInputMethod = text("No answer holds Japanese. Turn the input method off, and write a value or blocked.",
		"答えに日本語は使いません。日本語入力（IME）をオフにして、値か blocked を書いてください。")
	DrillPosition  = text("{1} of {2}", "{1} / {2} 問")
	DrillInput     = text("input", "入力")
	DrillNoInput   = text("(none)", "（なし）")
	DrillPrompt    = text("what arrives? ", "届く値は？ ")
	DrillRight     = text("Right.", "正解です。")
	DrillWrong     = text("No: {1}", "不正解です。正解: {1}")
	DrillUnchanged = text("The input fits the type, so it arrives as written.",
		"入力は型に合っているため、書いたとおりに届きます。")
	DrillReadAgain  = text(`Read again: {1}, "{2}"`, "読み直す箇所: {1} の「{2}」")
	DrillTryAgain   = text("That does not count. Try again.", "今の入力は数えません。もう一度どうぞ。")
	DrillTooLong    = text("An answer may be at most {1} bytes long.", "答えは {1} バイトまでです。")
	DrillUnreadable = text(
		`Write one literal on one line, such as 7, "web", null, [1, 2] or { a = 1 }, or the word blocked.`,
		`7、"web"、null、[1, 2]、{ a = 1 } のようなリテラルを 1 行で書くか、blocked と書いてください。`)

	DrillScore     = text("{1} of {2} right.", "{2} 問中 {1} 問正解です。")
	DrillNoAnswers = text("No question was answered.", "答えた問題はありません。")
	DrillUnsettled = text("Not every mistake has been answered rightly twice since. Try another round.",
		"間違えた後、まだ 2 回正解していない内容があります。もう一度ドリルに挑戦してみてください。")
	DrillRepeat = text("This round again: {1}", "同じ問題をもう一度: {1}")
)
