package message

// EngineTooOldForIncidents is the set-up problem of an engine without terraform_data.
var EngineTooOldForIncidents = text(
	"{1} is version {2}, and this exercise needs Terraform 1.4 or later, or OpenTofu.\n"+
		"Upgrade it, or set KATA_ENGINE to a newer engine. `go tool kata doctor --install` fetches one.",
	"{1} のバージョンは {2} ですが、この課題には Terraform 1.4 以降か OpenTofu が必要です。\n"+
		"更新するか、KATA_ENGINE に新しいエンジンを設定してください。`go tool kata doctor --install` で取得できます。")

// EndedWithoutAPlan stands where the engine gave neither a plan nor an error.
var EndedWithoutAPlan = text("the engine ended without a plan", "エンジンが plan を出力せずに終了しました")

// What an incident's spec gave.
var (
	ModuleAsItIs = text("the module as it is", "今のモジュール")
	OriginalFile = text("{1} (the original, since this file may not be changed)",
		"{1}（変更できないファイルのため、元の内容）")
	EditedFile    = text("{1}, with {2} changed to {3}", "{1} の {2} を {3} に変更")
	ApplyThenPlan = text("an apply of\n{1}\nand then a plan of\n{2}",
		"次の内容で apply し、\n{1}\n続けて次の内容で plan\n{2}")
	PlanOverLive  = text("a plan against what is live, of", "稼働中のリソースに対して、次の内容で plan")
	LoadedUnasked = text("{1}, which the engine loads by itself", "{1}（エンジンが自動で読み込みます）")
	HiddenVars    = text("a var file that would give the cause away", "変数ファイル（原因が分かってしまうため非表示）")
)

// What an incident's spec wanted and got.
var (
	ActionCreate       = text("create", "作成")
	ActionUpdate       = text("update", "更新")
	ActionReplace      = text("replace", "作り直し")
	ActionDelete       = text("delete", "削除")
	NoChange           = text("a plan with no change", "変更のない plan")
	NoOtherChange      = text("no other change", "ほかの変更はない")
	NoSuchChange       = text("nothing of the kind in the plan", "plan にその変更がない")
	ErrorAboutTheInput = text("an error about the input variable at fault", "原因の入力変数を指すエラー")
	AnyError           = text("an error", "エラー")
	ErrorThatNames     = text("an error whose message names {1}", "メッセージに {1} を含むエラー")
	ErrorThatNamesOnly = text("an error whose message names {1}, and not {2}", "メッセージに {1} を含み、{2} を含まないエラー")
	PlanThatShows      = text("a plan that shows {1}", "{1} が表示される plan")
	PlanThatHides      = text("a plan that does not show {1}", "{1} が表示されない plan")
	NotShown           = text("{1} is nowhere in it", "{1} がどこにも表示されない")
	RulesMessage       = text("the rule's own message:", "ルールに書かれたメッセージ:")
	InputIsBlocked     = text("an input is blocked", "入力が拒否された")
	RuleCrashes        = text("a rule crashes, and does not give its message",
		"ルールがメッセージを出さず、それ自体がエラーになった")
	FailsPastTheInputs = text("an error further in, past the input variables",
		"入力変数を通り抜けた先でエラーになった")
)
