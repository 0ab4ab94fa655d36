package message

// Why a file cannot be read as HCL.
var (
	FileTooLarge = text("The file is larger than the limit of {1} KiB.",
		"ファイルが上限の {1} KiB を超えています。")
	NestedTooDeep = text("This is nested deeper than the limit of {1} levels.",
		"入れ子の深さが上限の {1} 段を超えています。")
	TooManyOperators = text("This expression has more than the limit of {1} operators.",
		"1 つの式に含まれる演算子が上限の {1} 個を超えています。")
	NumberOutOfRange = text("This number is beyond the limit: keep its exponent within ±{1}.",
		"数値が扱える範囲を超えています。指数は ±{1} 以内にしてください。")
	NotLiteral = text("Only a literal value can stand here, such as 7, \"abc\", true, null, [1, 2] or { a = 1 }.",
		"ここに書けるのは 7、\"abc\"、true、null、[1, 2]、{ a = 1 } のようなリテラル値だけです。")
	SavedAsUTF16 = text("The file is saved as UTF-16, as PowerShell's > does. Save it as UTF-8.",
		"ファイルが UTF-16 で保存されています（PowerShell の > で書き出すとこうなります）。"+
			"UTF-8 で保存し直してください。")
	CROnly = text(
		"A line ends in CR alone, which HCL does not take for a line break. "+
			"Save the file with LF or CRLF line ends.",
		"改行コードが CR だけになっていて、HCL では改行として扱われません。"+
			"改行コードを LF か CRLF にして保存し直してください。")
	NotUTF8 = text("This line is not UTF-8. Save the file as UTF-8.",
		"この行は UTF-8 ではありません。ファイルを UTF-8 で保存し直してください。")
	ConflictMarker = text("A merge-conflict marker is left here. Keep one side, and delete the marker lines.",
		"マージの競合マーカーが残っています。どちらか一方の内容を残し、マーカーの行を削除してください。")
	FullWidthSpace = text("There is a full-width space (U+3000) here. Replace it with an ordinary space.",
		"全角スペース (U+3000) が入っています。半角スペースに置き換えてください。")
	NoBreakSpace = text(
		"There is a no-break space ({1}) here, as pasting from a web page leaves. "+
			"Replace it with an ordinary space.",
		"ノーブレークスペース ({1}) が入っています。Web ページから貼り付けると混ざりがちです。"+
			"半角スペースに置き換えてください。")
	CurlyQuote = text("There is a curly quote {1} here. Replace it with a straight \".",
		"全角の引用符 {1} が使われています。半角の \" に置き換えてください。")
	FullWidthCharacter = text("There is a full-width {1} here. Replace it with {2}.",
		"全角の {1} が使われています。半角の {2} に置き換えてください。")
	CornerBracket = text("There is a full-width {1} here. Replace it with \" for a string, or with {2} for a list.",
		"全角の {1} が使われています。文字列なら半角の \"、list なら半角の {2} に置き換えてください。")
	TabInYAML = text("There is a tab here, and YAML is indented only with spaces. Replace it with spaces.",
		"タブが入っています。YAML の字下げに使えるのは半角スペースだけです。半角スペースに置き換えてください。")
	StrayCharacter = text("The character {1} cannot stand here. Delete it or type it again.",
		"文字 {1} はここには書けません。削除するか、入力し直してください。")
)

// Why an exercise's files cannot be used.
var (
	StepMissing  = text("This exercise's directory is missing.", "この課題のフォルダがありません。")
	FileMissing  = text("This file is missing.", "このファイルがありません。")
	Unreadable   = text("This cannot be read: {1}.", "読み込めません: {1}。")
	SymbolicLink = text("This is a symbolic link, which an exercise may not contain. Put a real copy in its place.",
		"シンボリックリンクは課題の中では使えません。実体のコピーに置き換えてください。")
	NotRegularFile = text("This is not an ordinary file. Put an ordinary file in its place.",
		"通常のファイルではありません。通常のファイルに置き換えてください。")
	TooManyFiles = text("The exercise has more than the limit of {1} files. Move out what it does not need.",
		"課題内のファイルが上限の {1} 個を超えています。不要なものを外に移してください。")
	PathTooLong = text("A path in the exercise is longer than the limit of {1} bytes.",
		"課題内のパスの長さが上限の {1} バイトを超えています。")
	TofuFile = text(
		"Only OpenTofu reads a .tofu file, so the two engines would see different modules. "+
			"Move its content into a .tf file, and delete it.",
		".tofu ファイルは OpenTofu しか読まないため、エンジンによって別のモジュールになってしまいます。"+
			"内容を .tf ファイルに移し、このファイルは削除してください。")
	SavedAsText = text("The name ends in .txt, so the file is not read. Rename it to {1}.",
		"名前の末尾に .txt が付いているため読み込まれません。{1} に名前を変更してください。")
)

// Finding the kata and its steps.
var (
	NotInKata = text("This command needs the kata. Run it inside your copy of tfkata.",
		"このコマンドは tfkata のフォルダの中で実行してください。")
	WhichStep = text("Say which exercise, by its name, its path or a step's number:\n  {1}",
		"課題を名前、パス、ステップの番号のいずれかで指定してください:\n  {1}")
	NoSuchStep = text("There is no step {1}. Give its number, its name or its path:\n  {2}",
		"{1} というステップはありません。番号、名前、パスのいずれかで指定してください:\n  {2}")
)
