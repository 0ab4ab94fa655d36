package message

// Tip labels the row of a failure that gives advice.
var Tip = text("tip", "助言")

// Tips on how a value is written.
var (
	TipHalfWidth = text("Code is written in half-width characters: {2}, not {1}.",
		"コードは半角で書きます。{1} ではなく {2} です。")
	TipWideSpace = text("Code is written in half-width characters, and so are its spaces.",
		"コードは、スペースも含めて半角で書きます。")
	TipWideInString = text("The full-width {1} is another character than {2}, also inside a string.",
		"文字列の中でも、全角の {1} と半角の {2} は別の文字です。")
	TipDoubleQuotes = text("A string takes straight double quotes, as in \"abc\". HCL has no other quotes.",
		"文字列は \"abc\" のように半角の二重引用符で囲みます。HCL ではほかの引用符は使えません。")
	TipUnclosedString = text("A string on this line has no closing \".",
		"この行の文字列に、閉じる \" がありません。")
	TipSpelling = text("HCL writes this as {2}, not {1}.",
		"HCL では {1} ではなく {2} と書きます。")
	TipBareWord = text("Without quotes, {1} is a name and not a value. A string takes double quotes, as in \"abc\".",
		"引用符のない {1} は、値ではなく名前として読まれます。文字列は \"abc\" のように二重引用符で囲みます。")
	TipSequence = text("A list, a set and a tuple are all written in square brackets, with commas: [a, b].",
		"list、set、tuple の値は、どれも [a, b] のように角かっことカンマで書きます。")
	TipMapping = text("A map and an object are both written in braces, with = after each name: { name = value }.",
		"map と object の値は、どちらも { 名前 = 値 } のように波かっこと = で書きます。")
	TipPlainNumber = text("A number is plain decimal digits, such as 1000 or 0.5, with no unit or separator. Anything else is a string, in double quotes.",
		"数値は 1000 や 0.5 のように、単位や桁区切りのない 10 進数で書きます。それ以外は文字列なので、二重引用符で囲みます。")
)

// Tips on the answer to a prediction or a drill. They hold whatever the right answer is.
var (
	TipBlockedWord = text("To say that the input is refused, write the word blocked, in lower case and without quotes.",
		"入力が拒否されると予想するときは、引用符なしの小文字で blocked と書きます。")
	TipWholeSequence = text("Write the whole value. Where the type has a list, a set or a tuple, that takes square brackets: [a, b].",
		"値の全体を書きます。型が list、set、tuple のところは [a, b] の形になります。")
	TipWholeMapping = text("Write the whole value. Where the type has a map or an object, that takes braces and names: { name = value }.",
		"値の全体を書きます。型が map や object のところは { 名前 = 値 } の形になります。")
	TipValueNotType = text("{1} is a type. Write the value that arrives, not its type.",
		"{1} は型です。型ではなく、届く値を書きます。")
	TipValueNotCall = text("Write the value itself, without {1}(). A list or a set is [a, b], and a map is { name = value }.",
		"{1}() を使わずに、値そのものを書きます。list と set は [a, b]、map は { 名前 = 値 } と書きます。")
)
