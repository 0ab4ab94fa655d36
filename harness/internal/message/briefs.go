package message

// Why the learner's test files cannot be run.
var (
	EngineTooOldForTests = text(
		"{1} is version {2}, and tests need Terraform 1.6 or later, or OpenTofu.\n"+
			"Upgrade it, or set KATA_ENGINE to a newer engine. `go tool kata doctor --install` fetches one.",
		"{1} のバージョンは {2} ですが、テストには Terraform 1.6 以降か OpenTofu が必要です。\n"+
			"更新するか、KATA_ENGINE に新しいエンジンを設定してください。`go tool kata doctor --install` で取得できます。")
	TestsDoNotLoad = text("tests that do not load", "テストファイルを読み込めない")
	NoRuns         = text("There is no run block in a file named *.tftest.hcl.",
		"*.tftest.hcl という名前のファイルに run ブロックが 1 つもありません。")
	TestFileMisplaced = text("A test file must be named *.tftest.hcl, and lie beside the module or in tests/.",
		"テストファイルは *.tftest.hcl という名前で、モジュールと同じフォルダか tests/ に置いてください。")
	TestPartRefused = text(
		"A test file may not contain {1} here. It needs only variables and run blocks, "+
			"and in a run: command, variables, assert and expect_failures.",
		"テストファイルのこの場所に {1} は書けません。使えるのは variables と run のブロックで、"+
			"run の中では command、variables、assert、expect_failures だけです。")
)

// What the learner's tests were given, and what came of it.
var (
	ShippedVersion = text("the module as it was shipped", "配布時のモジュール")
	OtherVersion   = text("a right version of the module, written by someone else", "別の書き方をした、正しいモジュール")
	YourVersion    = text("your module", "あなたのモジュール")
	TestsPass      = text("your tests pass", "あなたのテストに合格する")
	RunFails       = text("run {1} fails", "run {1} が失敗した")
	GuardNeed      = text("a test that guards need {1}", "要件 {1} を守るテスト")
	MistakeMissed  = text("a version that {1} passed your tests", "{1}版が、あなたのテストに合格しました")
)

// Tips on a test that fails on a right module.
var (
	TypeErrorNotExpectable = text(
		"expect_failures can expect a rule's error, but not that of a type or of nullable.",
		"expect_failures で期待できるのはルールのエラーだけです。型や nullable のエラーは期待できません。")
	RefusalNotExpected = text(
		"If this input is meant to be refused, name what refuses it in expect_failures, and keep command = plan.",
		"この入力が拒否されるのを確かめたいなら、拒否する変数や出力を expect_failures に挙げ、command = plan にします。")
	FailureDidNotCome = text("No rule refused this input. A misspelt name in variables is ignored.",
		"この入力はどのルールにも拒否されませんでした。variables の中の名前は、書き間違えると無視されます。")
	BareCollectionInAssert = text(
		"== compares types too. A bare [...] is a tuple and a bare {...} an object; "+
			"tolist, toset and tomap make the others.",
		"== は型も比べます。ただの [...] はタプル、{...} はオブジェクトです。ほかの型は tolist、toset、tomap で作ります。")
	RelyOnTheBrief = text("A test may rely on the inputs and outputs that the brief describes, and on nothing else.",
		"テストが頼ってよいのは、依頼書に書かれた入力と出力だけです。")
)
