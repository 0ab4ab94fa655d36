package message

// What a step may not contain.
var (
	BlockRefused = text("A step may not contain {1}. It needs only variable, locals, output and module blocks, and required_version.",
		"ステップに {1} は書けません。使えるのは variable、locals、output、module の各ブロックと required_version だけです。")
	FunctionRefused = text("A step may not call {1}(), which can read files.",
		"{1}() はファイルを読めるため、ステップの中では呼び出せません。")
	SourceRefused = text("A module's source must be a plain local path, to a folder inside this step or inside modules/.",
		"module の source には、このステップ内か modules/ 内のフォルダを指すローカルパスをそのまま書いてください。")
	SourceEmpty = text("This source leads to {1}, which holds no .tf file.",
		"この source が指す {1} には .tf ファイルがありません。")
	SourceCircular = text("This source leads back to {1}, so the module would call itself without end.",
		"この source は {1} に戻ってしまうため、モジュールが自分自身を際限なく呼び出します。")
	HiddenValue = text("Remove {1}: it hides the value, and this kata is about seeing what arrives.",
		"{1} は値を隠してしまいます。この型稽古では届いた値を確かめたいので、削除してください。")
	DeclaredTwice = text("{1} is also declared at {2}, and the engine reads every .tf file in a folder. Remove one of the two; if this file is a spare copy, move it out of the step.",
		"{1} は {2} でも宣言されています。エンジンはフォルダ内の .tf ファイルをすべて読み込みます。どちらかを削除してください。このファイルが控えのコピーなら、ステップの外に移してください。")
)
