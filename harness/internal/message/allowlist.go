package message

// What a step may not contain.
var (
	BlockRefused = text(
		"A step may not contain {1}. "+
			"It needs only variable, locals, output and module blocks, and required_version.",
		"ステップに {1} は書けません。"+
			"使えるのは variable、locals、output、module の各ブロックと required_version だけです。")
	FunctionRefused = text("A step may not call {1}(), which can read files.",
		"{1}() はファイルを読めるため、ステップの中では呼び出せません。")
	SourceRefused = text(
		"A module's source must be a plain local path, to a directory inside this exercise, "+
			"or to a shared module in modules/. No exercise is shared.",
		"module の source には、この課題の中のフォルダか、"+
			"modules/ の共有モジュールを指すローカルパスをそのまま書いてください。"+
			"ほかの課題は共有モジュールではありません。")
	SourceEmpty = text("This source leads to {1}, which holds no .tf file.",
		"この source が指す {1} には .tf ファイルがありません。")
	SourceCircular = text("This source leads back to {1}, so the module would call itself without end.",
		"この source は {1} に戻ってしまうため、モジュールが自分自身を際限なく呼び出します。")
	HiddenValue = text("Remove {1}: it hides the value, and this kata is about seeing what arrives.",
		"{1} は値を隠してしまいます。この型稽古では届いた値を確かめたいので、削除してください。")
	DeclaredTwice = text(
		"{1} is also declared at {2}, and the engine reads every .tf file in a directory. "+
			"Remove one of the two; if this file is a spare copy, move it out of the exercise.",
		"{1} は {2} でも宣言されています。エンジンはフォルダ内の .tf ファイルをすべて読み込みます。"+
			"どちらかを削除してください。このファイルが控えのコピーなら、課題のフォルダの外に移してください。")
)

// What an exercise of another track may not contain.
var (
	TrackBlockRefused = text(
		"This exercise may not contain {1}. "+
			"It needs only variable, locals, output, module and moved blocks, terraform_data, and required_version.",
		"この課題に {1} は書けません。使えるのは variable、locals、output、module、moved の各ブロックと、"+
			"terraform_data、required_version だけです。")
	ResourcePartRefused = text(
		"A terraform_data may not contain {1} here. "+
			"It takes input, triggers_replace, count, for_each, depends_on and lifecycle.",
		"terraform_data のこの場所に {1} は書けません。"+
			"使えるのは input、triggers_replace、count、for_each、depends_on、lifecycle です。")
	ReadRefused = text(
		"This call of {1}() is not allowed. This exercise may read only its own YAML and var files, "+
			"with file() and a literal path, as in file(\"${path.module}/name.yaml\").",
		"この {1}() の呼び出しは使えません。この課題が読めるのは自身の YAML ファイルと変数ファイルだけです。"+
			"file(\"${path.module}/name.yaml\") のように、file() にパスを直接書いてください。")
	ReadMissing = text("The exercise has no file named {1}.",
		"この課題に {1} というファイルはありません。")
	InvalidYAML       = text("This is not valid YAML: {1}.", "YAML として正しくありません: {1}。")
	TooManyYAMLValues = text("With its aliases expanded, the file has more than the limit of {1} keys and values.",
		"エイリアスを展開すると、キーと値の数が上限の {1} 個を超えます。")
)
