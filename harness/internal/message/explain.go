package message

// The help of kata explain.
var (
	ExplainShort = text("Show what a type blocks, converts and drops, for one value or a whole module",
		"型が何を拒否・変換・破棄するのかを、1 つの値やモジュール全体について表示する")
	ExplainFlagType  = text("the variable's type, as an `EXPR`", "変数の型を表す式 `EXPR`")
	ExplainFlagValue = text("the value, as an `EXPR` in a var file, or - for standard input",
		"変数ファイルと同じ書き方の値 `EXPR`。- なら標準入力から読む")
	ExplainFlagDefault = text("with --type: the variable's default, as an `EXPR`",
		"--type と併用: 変数のデフォルト値 `EXPR`")
	ExplainFlagNullable = text("with --type: the variable's nullable; write --nullable=false",
		"--type と併用: 変数の nullable。--nullable=false のように書く")
	ExplainFlagVarFile = text("a var `FILE`, in the current directory or in DIR; may be repeated",
		"変数ファイル `FILE`。現在のフォルダ、DIR の順に探す。複数指定できる")
	ExplainFlagVar = text(
		"set a variable with `NAME=TEXT`, read as the engine reads -var and TF_VAR_; may be repeated",
		"`NAME=TEXT` で入力変数を設定する。エンジンの -var や TF_VAR_ と同じ読み方をする。複数指定できる")
	ExplainFlagRecursive = text("explain every module in or below DIR",
		"DIR とその下にあるすべてのモジュールを検査する")
	ExplainFlagAll    = text("list every finding, however many", "件数にかかわらず、すべての項目を表示する")
	ExplainFlagStrict = text("exit 1 also when something is dropped",
		"破棄されるものがある場合も終了コード 1 にする")
	ExplainFlagJSON = text("print JSON", "JSON で出力する")
	ExplainUsage    = text("Give either a module's directory, or a type and a value:\n{1}",
		"モジュールのフォルダか、型と値の組の、どちらか一方を指定してください:\n{1}")
)

// What happened to a value: the label of each kind, and the lines around the findings.
var (
	ExplainKindBlocked      = text("blocked", "拒否")
	ExplainKindDropped      = text("dropped", "破棄")
	ExplainKindUndeclared   = text("undeclared", "未宣言")
	ExplainKindConverted    = text("converted", "変換")
	ExplainKindMerged       = text("merged", "統合")
	ExplainKindReordered    = text("reordered", "並べ替え")
	ExplainKindNullKept     = text("null kept", "null 維持")
	ExplainKindNullReplaced = text("null replaced", "null 置換")
	ExplainKindDefaulted    = text("defaulted", "デフォルト")
	ExplainKindOmitted      = text("defaulted", "省略")
	ExplainOmittedNull      = text("null", "→ null")
	ExplainKindOverridden   = text("overridden", "上書き")
	ExplainKindUnset        = text("unset", "未設定")
	ExplainKindUnknown      = text("unknown", "不明")
	ExplainKindUnchecked    = text("unchecked", "未検査")

	ExplainArrives     = text("What arrives: {1}\nIts type:     {2}", "届く値: {1}\nその型: {2}")
	ExplainNoneChanged = text("The types changed none of the {1} values checked, apart from filling in any defaults.",
		"検査した {1} 個の値は、デフォルト値の補完を除き、型によって変更されませんでした。")
	ExplainOneUnchanged = text("The type did not change the 1 value checked, apart from filling in any defaults.",
		"検査した 1 個の値は、デフォルト値の補完を除き、型によって変更されませんでした。")
	ExplainOtherErrors = text("Other errors are for terraform plan to find.",
		"それ以外のエラーは terraform plan で確認してください。")
	ExplainCounted = text("Not listed: {1}. Add --all to list them.",
		"表示を省略: {1}。--all を付けるとすべて表示します。")
	ExplainCount   = text("{1} {2}", "{2} {1} 件")
	ExplainChecked = text("Variables: {1}. Module calls checked: {2}. Var files: {3}.",
		"変数: {1} 個。検査したモジュール呼び出し: {2} 件。変数ファイル: {3}。")
	ExplainNoFiles = text("none", "なし")
	ExplainModules = text("Modules: {1}. {2}", "モジュール: {1} 個。{2}")
	ExplainAndMore = text("{1} and {2} more", "{1} ほか {2} 件")

	ExplainNoValidations = text("Only types were checked: explain does not run validations.",
		"検査したのは型だけです。explain は validation を実行しません。")
	ExplainTofuFile = text("read as OpenTofu reads it, in place of a .tf file of that name. Terraform ignores it.",
		"OpenTofu と同様に、同名の .tf ファイルの代わりに読みました。Terraform はこのファイルを無視します。")
	ExplainEnginesDiffer = text("engines differ here: some refuse {1}.",
		"エンジンによって結果が異なります。{1} を受け付けないものがあります。")
	ExplainNullGuard = text(
		"engines differ here: before Terraform 1.12 and OpenTofu 1.10, && and || evaluate both sides, and this fails.",
		"Terraform 1.12、OpenTofu 1.10 より前のエンジンは && と || の両辺を評価するため、ここでエラーになります。")
)

// Why it happened.
var (
	ExplainMisfit      = text("{1} required, but got {2}", "{1} が必要ですが、渡されたのは {2} です")
	ExplainWrongLength = text("the tuple's length must be {1}, not {2}",
		"tuple の要素は {1} 個必要ですが、{2} 個あります")
	ExplainNoCommonType = text("any must become one type for all elements, and these share none",
		"any はすべての要素で同じ型になる必要がありますが、共通の型がありません")
	ExplainTypeMisfit = text(
		"a null or an empty value keeps the type that it was given on the way, "+
			"and this {1} cannot become the {2} that is required",
		"null や空の値も、途中で付いた型を保ちます。この {1} は、必要な {2} に変換できません")
	ExplainMayBeBlocked = text("would be blocked if it arrived as written: {1}",
		"この値がそのまま届いた場合は拒否されます: {1}")
	ExplainUnusedBranch = text("{1} (the present values do not select this one)",
		"{1}（現在の入力では、この値は使われません）")
	ExplainInFunction   = text("{1} (by {2} at {3})", "{1}（{3} の {2} による）")
	ExplainNewerSetting = text("explain does not know this name; it may belong to a newer engine",
		"explain の知らない名前です。新しいエンジンの設定かもしれません")
	ExplainAlsoIn           = text("{1} (also in {2})", "{1}（{2} でも同様です）")
	ExplainAttributeMissing = text("this required attribute is missing", "必須の属性がありません")
	ExplainArgumentMissing  = text("this required argument is missing", "必須の引数がありません")
	ExplainNullRefused      = text("null, where nullable = false and no default can replace it",
		"nullable = false の変数に null が渡され、代わりに使えるデフォルト値もありません")
	ExplainNotInType    = text("not in the type", "型にない属性です")
	ExplainUndeclared   = text("the module has no such variable", "モジュールにこの変数はありません")
	ExplainDidYouMean   = text("{1}; did you mean \"{2}\"?", "{1}。\"{2}\" の誤りではありませんか？")
	ExplainSpellingLost = text("{1}; loss: the digits as written are gone", "{1}。損失あり: 元の表記は残りません")
	ExplainMerged       = text("arrives as {2}, like {1}, and a set keeps one",
		"{1} と同じ {2} になるため、set には 1 つだけ残ります")
	ExplainReordered        = text("a set has its own order: {1}", "set は書いた順序を保ちません: {1}")
	ExplainNullKept         = text("the type lets null through", "null は型をそのまま通ります")
	ExplainNullBeatsDefault = text("null arrives, not the default {1}", "デフォルト値 {1} ではなく null が届きます")
	ExplainNullReplaced     = text("null -> the default {1}", "null -> デフォルト値 {1}")
	ExplainOverridden       = text("replaced, as a whole, by {1}", "{1} の値で丸ごと置き換えられます")
	ExplainKeyRepeated      = text("loss: the same key is written again at {1}, and only the last one counts",
		"損失あり: 同じキーが {1} にもあり、最後の値だけが使われます")
	ExplainDefaultReplaced = text(
		"replaces the default whole and is not merged with it, so these keys of the default go: {1}",
		"デフォルト値とはマージされず、丸ごと置き換えます。デフォルト値の次のキーは失われます: {1}")
	ExplainYAMLValue = text("YAML changes {1}, which arrives as {2}; put it in quotes to keep it as written",
		"YAML では {1} が文字列以外として解釈されるため、{2} として届きます。そのまま渡すには引用符で囲んでください")
	ExplainYAMLKey = text("YAML changes this key; put it in quotes to keep it as written",
		"YAML ではこのキーが文字列以外として解釈されます。そのまま渡すには引用符で囲んでください")
	ExplainUnset           = text("required, and no var file sets it", "必須ですが、どの変数ファイルにも値がありません")
	ExplainFromEnvironment = text("set by {1}, which explain does not read",
		"{1} で設定されていますが、explain はその値を読みません")
	ExplainUntypedText = text("{1}; the variable has no type, so the text arrives as one string",
		"{1}。型制約がないため、全体が 1 つの文字列として届きます")
	ExplainNotAnExpression = text("for this type the text is read as HCL, and the engine refuses it: {1}",
		"この型ではテキストが HCL として読まれ、エンジンに拒否されます: {1}")
	ExplainNotKnown = text("not known from the files, so not checked",
		"ファイルからは値が分からないため検査していません")
	ExplainPartlyKnown = text("some keys or elements are not known; the known ones were checked",
		"一部のキーや要素は分かりません。分かる部分は検査しました")
	ExplainOneOfSeveral = text("one of several values; the known ones were checked",
		"複数の値のどれになるかは分かりません。分かる候補は検査しました")
	ExplainNotDeclared = text("{1} is not declared", "{1} は宣言されていません")
	ExplainBareWord    = text("a word alone refers to nothing; a string needs double quotes",
		"単語だけでは何も参照できません。文字列なら二重引用符で囲んでください")
	ExplainCircle = text("{1} depends on itself", "{1} が循環参照になっています")
	ExplainFails  = text("the engine cannot evaluate this with the values that it has",
		"この式は、現在の値ではエンジンが評価できません")
	ExplainBranchesDiffer = text("the possible results of this expression share no type",
		"この式がとりうる値に共通の型がありません")
	ExplainTooManySteps = text("not followed further: past the limit of {1} steps",
		"処理量が上限の {1} ステップを超えたため、これ以上は追跡していません")
	ExplainNotDecoded         = text("this cannot be decoded as YAML or JSON", "YAML または JSON として読み取れません")
	ExplainDataFileUnreadable = text("this file is missing, unreadable or larger than 1 MiB",
		"このファイルは存在しないか、読み込めないか、1 MiB を超えています")
	ExplainDataFileOutside = text("this file is outside the module and its repository, so it was not read",
		"このファイルはモジュールとそのリポジトリの外にあるため、読んでいません")
	ExplainCallsItself      = text("the module calls itself", "モジュールが自分自身を呼び出しています")
	ExplainSourceNotLiteral = text("its source is not a literal", "source がリテラルではありません")
	ExplainNotInstalled     = text("not installed; run init first",
		"インストールされていません。先に init を実行してください")
	ExplainStale = text("another source or version is installed; run init again",
		"別の source またはバージョンがインストールされています。init をやり直してください")
	ExplainBadManifest = text("{1} cannot be read; run init again",
		"{1} を読み取れません。init をやり直してください")
)

// Why the engine refuses an expression or a module call.
var (
	ExplainCannotTake    = text("{1} cannot take what it is given: ({2})", "{1} は、渡された値 ({2}) を扱えません")
	ExplainOperator      = text("the operator", "演算子")
	ExplainNoSuchElement = text("this {1} has no such attribute or element",
		"この {1} には、指定された属性や要素がありません")
	ExplainAllEmpty = text("every argument of coalesce is null or empty",
		"coalesce の引数がすべて null か空文字列です")
	ExplainEveryTryFails = text("every argument of try fails", "try の引数がすべてエラーになります")
	ExplainKeyMadeTwice  = text("the for expression makes one key twice", "for 式が同じキーを 2 回作ります")
	ExplainBadForEach    = text("a map or a set of strings required, but got {1}",
		"map か文字列の set が必要ですが、渡されたのは {1} です")
	ExplainSensitiveKeys = text("a sensitive or ephemeral value cannot name instances",
		"sensitive や ephemeral の値は、インスタンスのキーに使えません")
	ExplainBadCount   = text("a whole number of 0 or more required", "0 以上の整数が必要です")
	ExplainBadEnabled = text("true or false required, and not a sensitive one",
		"sensitive でない true か false が必要です")
	ExplainNotTogether  = text("cannot be used together with {1}", "{1} とは併用できません")
	ExplainLocalVersion = text("a local module has no version", "ローカルのモジュールには version を指定できません")
	ExplainNoBlock      = text("no such block is allowed here; write {1} = ...",
		"このブロックは使えません。{1} = ... と書いてください")
	ExplainOwnProvider = text("a module that configures a provider cannot be called with {1}",
		"provider を設定しているモジュールは、{1} を付けて呼び出せません")
	ExplainGivenTwice   = text("already given at {1}", "すでに {1} で指定されています")
	ExplainReservedName = text("no variable may have this name", "この名前は変数に使えません")
	ExplainEphemeral    = text("only an ephemeral variable takes an ephemeral value",
		"ephemeral の値は、ephemeral の変数にしか渡せません")
)

// Why explain gives up.
var (
	ExplainNoDirectory  = text("There is no directory {1}.", "フォルダ {1} がありません。")
	ExplainBadDirectory = text("{1} cannot be read as a module's directory: {2}.",
		"{1} をモジュールのフォルダとして読み込めません: {2}。")
	ExplainNoModule = text("{1} holds no .tf file, so it is not a module.",
		"{1} には .tf ファイルがないため、モジュールではありません。")
	ExplainNoVarFile = text("The var file {1} is neither in the current directory nor in {2}.",
		"変数ファイル {1} は、現在のフォルダにも {2} にもありません。")
	ExplainNoModuleBelow = text("There is no .tf file in or below {1}.",
		"{1} にも、その下のフォルダにも .tf ファイルがありません。")
	ExplainBrokenModules = text("The report leaves out these modules, which could not be explained: {1}",
		"次のモジュールは検査できなかったため、結果に含まれていません: {1}")
	ExplainBadVarFlag = text("--var takes a variable's name, = and its text, as in --var zone=west.",
		"--var には、--var zone=west のように、変数名、=、テキストの順で指定してください。")
	JSONComment = text("JSON allows no comment. Remove this one.",
		"JSON にはコメントを書けません。このコメントを削除してください。")

	ExplainBOM = text("The engines refuse a JSON file with a byte-order mark. Save it as UTF-8 without BOM.",
		"BOM 付きの JSON ファイルはエンジンが読み込めません。BOM なしの UTF-8 で保存してください。")
	ExplainQuotedType = text("The engines refuse a quoted type. Remove the quotes, as in type = map(string).",
		"引用符付きの型は使えません。type = map(string) のように引用符を外してください。")
	ExplainMisspelt        = text("The engines know no \"{1}\" here", "ここに \"{1}\" は書けません")
	ExplainNeedsBlock      = text("This is a block; write {1} { ... } without =.", "= を付けずに {1} { ... } と書いてください。")
	ExplainStrayAssignment = text("An assignment must be inside a block, or in a .tfvars file.",
		"代入はブロックの中か、.tfvars ファイルに書いてください。")
	ExplainBadSetting    = text("{1} must be a {2}.", "{1} には {2} を指定してください。")
	ExplainDeclaredTwice = text("{1} \"{2}\" is already declared at {3}.",
		"{1} \"{2}\" はすでに {3} で宣言されています。")
	ExplainNothingToOverride = text("There is no {1} \"{2}\" for this block to override.",
		"このブロックが上書きする {1} \"{2}\" がありません。")
	ExplainBadDefault = text("The default does not fit its own variable, at {1}: {2}.",
		"デフォルト値がその変数の宣言に合いません。{1}: {2}。")
	ExplainRepeatedKey = text("This key stands twice in one JSON object.",
		"1 つの JSON オブジェクトの中で、このキーが重複しています。")
	ExplainNotConstant = text(
		"The engine allows no reference and no function call here. If this is a string, put it in double quotes.",
		"ここでは参照や関数呼び出しは使えません。文字列のつもりなら二重引用符で囲んでください。")
	ExplainTooManyValues = text("This holds more than the limit of {1} values, counting any defaults.",
		"値の数（デフォルト値を含む）が上限の {1} 個を超えます。")
	ExplainTooLong = text(
		"This is too large to convert in good time. "+
			"The limit is a list of {1} simple values, fewer larger ones, or {1} values in all under any.",
		"大きすぎて、現実的な時間では変換できません。"+
			"list の上限は単純な値で {1} 個（要素が大きければそれ未満）、any の下に置ける値は合計 {1} 個までです。")
	ExplainSetsTooDeep = text("Sets are nested here deeper than the limit of {1} levels.",
		"set の入れ子が上限の {1} 段を超えています。")
	ExplainTooSlow = text("explain stopped at its limit of {1} seconds. Give it fewer or smaller values.",
		"上限の {1} 秒に達したため explain を中止しました。値の数を減らすか、値を小さくしてください。")
	ExplainLibraryFailed = text(
		"The conversion library that the engines use failed on this input. "+
			"Look for elements of different shapes under any.",
		"エンジンと共通の変換ライブラリが、この入力を処理できませんでした。"+
			"any の位置に形の異なる要素が混ざっていないか確認してください。")
)
