package message

// Tip labels the row of a failure that gives advice.
var Tip = text("tip", "助言")

// Tips on how a value is written.
var (
	TipHalfWidth = text("Write {2} in place of {1}, since code takes half-width characters.",
		"コードは半角で書きます。{1} の代わりに {2} と入力してください。")
	TipWideSpace = text("Code is written in half-width characters, and so are its spaces.",
		"コードは、スペースも含めて半角で書きます。")
	TipWideInString = text("The full-width {1} is another character than {2}, also inside a string.",
		"文字列の中でも、全角の {1} と半角の {2} は別の文字です。")
	TipDoubleQuotes = text("A string takes straight double quotes, as in \"abc\". HCL has no other quotes.",
		"文字列は \"abc\" のように半角の二重引用符で囲みます。HCL ではほかの引用符は使えません。")
	TipCornerBrackets = text(
		"「」 mean nothing in HCL. "+
			"A string takes double quotes, as in \"abc\", and a list takes [ ], both half-width.",
		"HCL では「」は使えません。文字列は \"abc\" のように二重引用符で、list は [ ] で、どちらも半角で囲みます。")
	TipUnclosedString = text("A string on this line has no closing \".",
		"この行の文字列に、閉じる \" がありません。")
	TipSpelling = text("HCL writes this as {2}, not {1}.",
		"HCL では {1} ではなく {2} と書きます。")
	TipNameSpelling = text("The name must be exactly {2}. Is {1} meant for it?",
		"名前は正確に {2} と書く必要があります。{1} は書き間違いではありませんか。")
	TipBareWord = text("Without quotes, {1} is a name and not a value. A string takes double quotes, as in \"abc\".",
		"引用符のない {1} は、値ではなく名前として読まれます。文字列は \"abc\" のように二重引用符で囲みます。")
	TipSequence = text("A list, a set and a tuple are all written in square brackets, with commas: [a, b].",
		"list、set、tuple の値は、どれも [a, b] のように角かっことカンマで書きます。")
	TipMapping = text("A map and an object are both written in braces, with = after each name: { name = value }.",
		"map と object の値は、どちらも { 名前 = 値 } のように波かっこと = で書きます。")
	TipPlainNumber = text(
		"A number is plain decimal digits, such as 1000 or 0.5, with no unit or separator. "+
			"Anything else is a string, in double quotes.",
		"数値は 1000 や 0.5 のように、単位や桁区切りのない 10 進数で書きます。"+
			"それ以外は文字列なので、二重引用符で囲みます。")
)

// Tips on the answer to a prediction or a drill. They hold whatever the right answer is.
var (
	TipBlockedWord = text(
		"To say that the input is refused, write the word blocked alone, in lower case and without quotes.",
		"入力が拒否されると予想するときは、引用符なしの小文字で blocked とだけ書きます。")
	TipWholeValue = text("Write the whole value. {1}", "値の全体を書きます。{1}")
	TipValueAlone = text("Write the value alone, without its type. Its quotes or brackets show the type.",
		"型は書かずに、値だけを書きます。型は引用符やかっこで分かります。")
	TipReplaceTodo = text("The answer takes the place of todo. Delete that word.",
		"答えは todo の代わりに書きます。todo は削除してください。")
)

// Tips on syntax.
var (
	TipUnclosedBracket = text("A {2} is missing. Check where the {1} on line {3} should close.",
		"{2} が足りません。{3} 行目の {1} をどこで閉じるか確認してください。")
	TipExtraBracket = text("There are more {2} than {1}. Check the {2} on line {3} and those before it.",
		"{2} が {1} より多くなっています。{3} 行目とその手前の {2} を確認してください。")
	TipWrongBracket = text("The {1} on line {3} is closed by {2}. Brackets close in pairs, the innermost first.",
		"{3} 行目の {1} が {2} で閉じられています。かっこは内側から順に、同じ種類で閉じます。")
	TipComment = text("A comment begins with # or //, or stands between /* and */.",
		"コメントは # か // で始めるか、/* と */ で囲みます。")
	TipNothingAfter = text("Nothing may follow the value on its line, except a comment that begins with #.",
		"値の後ろに書けるのは、# で始まるコメントだけです。")
	TipCodeFence = text("A line of ``` belongs to Markdown and not to the code. Delete it.",
		"``` の行は Markdown の記法で、コードの一部ではありません。削除してください。")
	TipArgument = text("An argument is name = value on its own line, with a plain name, one = and no comma after it.",
		"引数は 名前 = 値 の形で 1 行に 1 つ書きます。名前には何も付けず、= は 1 つで、後ろにカンマは付けません。")
	TipBlockHeader = text("A block opens with { on its first line, with no = or colon: {1} {",
		"ブロックは = やコロンを付けず、最初の行の { で始めます: {1} {")
	TipNeedsEquals = text("{1} is an argument and not a block, so it takes an =: {1} = ...",
		"{1} はブロックではなく引数なので、{1} = ... のように = が必要です。")
	TipCommas = text(
		"Elements are separated by commas. Only the attributes in { } may be separated by line breaks instead.",
		"要素はカンマで区切ります。改行で区切れるのは { } の中の属性だけです。")
	TipLongExpression = text(
		"An expression can go on over several lines only inside brackets. Put ( ) around all of it.",
		"式を複数行に分けられるのは、かっこの中だけです。式の全体を ( ) で囲んでください。")
	TipBackslash = text("A backslash in a string is written twice, as in \"\\\\d\".",
		"文字列の中のバックスラッシュは、\"\\\\d\" のように 2 つ重ねて書きます。")
)

// Tips on what a variable block holds.
var (
	TipInsideVariable = text("{1} belongs inside a variable block, before its closing }.",
		"{1} は variable ブロックの中（閉じる } の手前）に書きます。")
	TipRequired = text(
		"There is no argument {1}. "+
			"A variable is required unless it has a default, and nullable says whether it may be null.",
		"{1} という引数はありません。"+
			"default のない入力変数は必須になり、null を許すかどうかは nullable で決めます。")
	TipRuleInValidation = text(
		"A rule on the value is a block inside the variable: "+
			"validation { }, holding a condition and an error_message.",
		"値についてのルールは、variable の中の validation { } ブロックに condition と error_message で書きます。")
	TipTrueOrFalse  = text("{1} is either true or false, in lower case.", "{1} には小文字の true か false を書きます。")
	TipLiteralsOnly = text(
		"Only a literal can stand here, with no reference or function. "+
			"A list or a set is [a, b], and a map is { name = value }.",
		"ここに書けるのはリテラルだけで、参照や関数は使えません。"+
			"list と set は [a, b]、map は { 名前 = 値 } と書きます。")
)

// Tips on type constraints. TYPE stands for what the learner has to find.
var (
	TipOneNumberType = text("Whole numbers and fractions share one type: number.",
		"整数も小数も、型は同じ number です。")
	TipQuotedType = text("A type is written without quotes, and so are the names of its attributes.",
		"型も、その属性名も、引用符で囲まずに書きます。")
	TipTypeNames = text(
		"The types are string, number, bool and any, and those that list, set, map, tuple and object make of them.",
		"型は string、number、bool、any と、それらを list、set、map、tuple、object で組み合わせたものだけです。")
	TipElementType = text("{1} takes one type for all its elements, in round brackets: {1}(TYPE).",
		"{1} は {1}(型) のように、全要素に共通の型を 1 つ、丸かっこの中に書きます。")
	TipMapType = text(
		"A map's keys are always strings, so it takes only the type of its values, in round brackets: map(TYPE).",
		"map のキーは常に文字列なので、map(型) のように値の型だけを丸かっこの中に書きます。")
	TipTupleType = text(
		"tuple takes one type for each position, in square brackets inside round ones: tuple([TYPE, TYPE]).",
		"tuple は tuple([型, 型]) のように、位置ごとの型を ([ ]) の中に並べます。")
	TipObjectType = text(
		"An object type lists its attributes in braces inside round brackets: object({ name = TYPE }).",
		"object 型は object({ 名前 = 型 }) のように、属性を ({ }) の中に並べます。")
	TipOptionalForm = text(
		"An attribute that may be left out is name = optional(TYPE), "+
			"or with a default name = optional(TYPE, DEFAULT).",
		"省略できる属性は 名前 = optional(型)、デフォルト値があれば 名前 = optional(型, デフォルト値) と書きます。")
	TipDefaultInside = text(
		"The default belongs to optional(), so close {1}( ) before it: optional({1}(...), DEFAULT).",
		"デフォルト値は optional() の引数です。optional({1}(...), デフォルト値) のように、先に {1}( ) を閉じます。")
	TipOptionalPlace = text(
		"optional() marks only an attribute inside object({ }). "+
			"A whole variable may be left out when it has a default.",
		"optional() を付けられるのは object({ }) の中の属性だけです。"+
			"入力変数そのものは、default があれば省略できます。")
	TipNoUnion = text(
		"Types cannot be combined or narrowed. "+
			"Every type admits null already, and a validation block limits the values.",
		"型を「または」でつないだり、値を絞ったりはできません。"+
			"null はどの型でも受け取れ、値の制限は validation ブロックに書きます。")
	TipNullInType = text("Every type admits null. To say whether a variable may be null, use its argument nullable.",
		"null はどの型でも受け取れます。入力変数に null を許すかどうかは、引数 nullable で決めます。")
	TipValueAsType = text(
		"This is a value, where a type must stand. "+
			"A value for when none is given goes into default, or second into optional().",
		"型を書く場所に値が書かれています。省略時の値は default か、optional() の 2 番目の引数に書きます。")
	TipBareCollection = text(
		"A bare {1} means {1}(any), which leaves the type of the elements to the input. Name it: {1}(TYPE).",
		"{1} とだけ書くと {1}(any) の意味になり、要素の型は入力しだいになります。"+
			"{1}(型) のように要素の型を書いてください。")
	TipEmptyObject = text(
		"object({}) has no attributes, so it drops all that it is given. Name each one: object({ name = TYPE }).",
		"object({}) には属性がないため、渡された属性はすべて破棄されます。"+
			"object({ 名前 = 型 }) のように属性を書いてください。")
)

// Tips on expressions.
var (
	TipUnknownName = text(
		"Nothing here is called {1}. A variable is always read as var.NAME, and a string takes double quotes.",
		"ここでは {1} という名前は使えません。入力変数は必ず var.名前 の形で参照し、文字列は二重引用符で囲みます。")
	TipCallForm = text("Values have no methods. Pass one to a function, as in length(x) or startswith(x, \"a\").",
		"値にメソッドはありません。length(x) や startswith(x, \"a\") のように、丸かっこで関数に渡します。")
	TipBareInterpolation = text("${ } belongs only inside a string. Elsewhere, write the expression without it.",
		"${ } を使うのは文字列の中だけです。それ以外の場所では、式をそのまま書きます。")
	TipMembership = text("To test for one of several values, write contains([a, b], x).",
		"いくつかの値のどれかであることは、contains([a, b], x) で調べます。")
	TipConditional = text("A choice is written CONDITION ? A : B, always with both results, on one line or inside ( ).",
		"条件による選択は 条件 ? A : B と書きます。結果は必ず両方書き、複数行に分けるなら全体を ( ) で囲みます。")
	TipForExpression = text("A loop is written in square brackets, with for first: [for x in xs : RESULT].",
		"繰り返しは [for x in xs : 結果] のように、角かっこの中に for から書きます。")
	TipChainedComparison = text("Comparisons do not chain. Join two of them: a <= x && x <= b.",
		"比較は続けて書けません。a <= x && x <= b のように 2 つの比較をつなぎます。")
	TipJoinStrings = text(
		"A value goes into a string as \"abc ${x}\". There is no prefix for that, and + only adds numbers.",
		"文字列に値を埋め込むには \"abc ${x}\" と書きます。接頭辞は不要で、+ は数値の足し算にしか使えません。")
	TipQuotedCondition = text("A condition is an expression, written without quotes around it.",
		"condition は式なので、全体を引用符で囲まずに書きます。")
	TipOneResult = text(
		"A condition must give one true or false. To demand it of every element, write alltrue([for ...]).",
		"condition の結果は 1 つの true か false です。すべての要素に求めるなら alltrue([for ...]) と書きます。")
	TipRegexFails = text("regex() is an error where nothing matches. To get true or false, write can(regex(...)).",
		"regex() は一致しないとエラーになります。true か false を得るには can(regex(...)) と書きます。")
	TipNullFirst = text("Test for null first, inside this rule: x == null ? false : ... (or true, to let null pass).",
		"このルールの中で、x == null ? false : ... のように null を先に判定します（null を許すなら true にします）。")
)

// Tips on a rule that loads, but is wrong.
var (
	TipCan = text("can() only says whether there was an error, so can(false) is true. Use try(CONDITION, false).",
		"can() はエラーの有無しか調べないため、can(false) も true になります。try(条件, false) と書きます。")
	TipCompareCollection = text(
		"A {1} never equals {2}, since == also compares the types. To count elements, use length(x).",
		"== は型も比べるため、{1} が {2} と等しくなることはありません。要素の数は length(x) で調べます。")
	TipCompareTypes = text("A {1} never equals {2}, since == and contains() convert nothing. Compare it with a {1}.",
		"== と contains() は変換をしないため、{1} が {2} と等しくなることはありません。{1} どうしで比べます。")
	TipFlatten = text("A for inside a for makes lists inside a list. Join them first: {1}(flatten([for ...])).",
		"for の中の for は list の list を作ります。{1}(flatten([for ...])) のように、先に 1 つにまとめます。")
	TipAnyTrue = text("anytrue() is content with one good element, and fails with none. alltrue() asks it of each.",
		"anytrue() は条件に合う要素が 1 つあれば true、要素がなければ false です。"+
			"全要素に求めるなら alltrue() を使います。")
	TipFilter = text("An if only leaves elements out, so all that remain are true. Put the test after the colon.",
		"if は要素を除くだけなので、残るのは true ばかりです。条件はコロンの後ろに書きます。")
	TipConstantPair = text("This {1} has the same result for every value. && means both sides, and || either.",
		"この {1} はどんな値でも同じ結果になります。&& は「両方」、|| は「どちらか」です。")
	TipEmptyPasses = text("An empty value passes this test too. To demand an element, write length(x) > 0.",
		"この条件は空の値でも成り立ちます。要素があることを求めるなら length(x) > 0 と書きます。")
	TipAnchors = text("A pattern matches anywhere in a string. ^ ties it to the start and $ to the end, as in ^(a|b)$.",
		"パターンは文字列のどの部分にも一致します。^(a|b)$ のように、^ で先頭に、$ で末尾に固定します。")
	TipContainsString = text(
		"contains() looks through a list or a set. For a string, there are startswith() and regex().",
		"contains() が調べるのは list や set の要素です。文字列には startswith() や regex() を使います。")
	TipArgumentOrder = text("The arguments are the wrong way round. To test x, write {1}.",
		"引数の順序が逆です。x を調べるには {1} と書きます。")
	TipAnyCollection = text(
		"values() is for maps, and [*] for lists and sets. [for x in xs : ...] goes through them all.",
		"values() は map 用、[*] は list と set 用です。[for x in xs : ...] ならどれにも使えます。")
	TipNoAttribute = text("By the type, {1} has no attribute {2}. That is an error, which try() and can() hide.",
		"型の宣言では、{1} に {2} という属性はありません。これはエラーですが、try() や can() の中では表に出ません。")
	TipEachElement = text("{2} belongs to each element of {1}, not to the whole. Go through them with a for.",
		"{2} は {1} 全体ではなく、各要素の属性です。for で 1 つずつ調べます。")
	TipAttributeAsVariable = text("{1} is an attribute, not a variable. It is read as var.{2}.{1}.",
		"{1} は入力変数ではなく属性です。var.{2}.{1} と書いて参照します。")
	TipBlocksAll = text("This rule is false for every input. If it is inside try(), take that away and read the error.",
		"このルールはどんな入力でも false になります。try() で囲んでいるなら、外してエラーを読んでください。")
	TipGivenDefault = text("The default {1} came with the exercise, so it is the type that has to fit it.",
		"デフォルト値 {1} は課題に最初から書かれているものです。型のほうをこれに合わせます。")
)

// What only newer engines can run. {1} is where it is used, and {2} names those engines.
var (
	FeatureConvert    = text("convert() needs {2} ({1}).", "convert() には {2} が必要です（{1}）。")
	FeatureOutputType = text("An output's type needs {2} ({1}).", "出力値の type には {2} が必要です（{1}）。")
	FeatureDeprecated = text("deprecated needs {2} ({1}).", "deprecated には {2} が必要です（{1}）。")

	FeatureOtherVariable = text("A validation that reads more than its own variable needs {2} ({1}).",
		"validation で自身の入力変数以外を参照するには {2} が必要です（{1}）。")
	FeatureNullGuard = text(
		"Guarding against null with && or || needs {2} ({1}). "+
			"Older engines evaluate both sides. x == null ? false : ... works on all.",
		"&& や || で null を避けるには {2} が必要です（{1}）。"+
			"古いエンジンは両辺を必ず評価します。x == null ? false : ... ならどのエンジンでも動きます。")
	EitherEngine = text("{1} or {2}", "{1} または {2}")
	Note         = text("Note: {1}", "注意: {1}")
)
