package message

// Problems of the set-up. Each says what to do.
var (
	NoEngine = text("Neither terraform nor tofu is on PATH.\nRun `go tool kata doctor --install` to fetch OpenTofu, or install Terraform 1.3 or later,\nor set KATA_ENGINE to an engine's path.",
		"PATH に terraform も tofu も見つかりません。\n`go tool kata doctor --install` で OpenTofu を取得するか、Terraform 1.3 以降をインストールするか、\nKATA_ENGINE にエンジンのパスを設定してください。")
	ChosenEngineMissing = text("KATA_ENGINE is {1}, but there is no such program.\nSet it to terraform, tofu or an engine's path, or unset it.",
		"KATA_ENGINE に指定された {1} というプログラムが見つかりません。\nterraform、tofu、エンジンのパスのいずれかを設定するか、設定を外してください。")
	EngineTooOld = text("{1} is version {2}, and the kata needs Terraform 1.3 or later, or OpenTofu.\nUpgrade it, or set KATA_ENGINE to a newer engine. `go tool kata doctor --install` fetches one.",
		"{1} のバージョンは {2} ですが、Terraform 1.3 以降か OpenTofu が必要です。\n更新するか、KATA_ENGINE に新しいエンジンを設定してください。`go tool kata doctor --install` で取得できます。")
	EngineDoesNotRun = text("{1} does not work as an engine: {2}\nRepair it, or set KATA_ENGINE to another Terraform or OpenTofu.",
		"{1} がエンジンとして動作しません: {2}\n修復するか、KATA_ENGINE に別の Terraform または OpenTofu を設定してください。")
	EngineSeesOneDirectory = text("{1} sees only the directory that it runs in, as under `docker run -v $PWD`, but the last steps call ../../modules.\nLet it see all of the temporary directory, or set KATA_ENGINE to another Terraform or OpenTofu.",
		"{1} からは実行時のフォルダしか見えていません（`docker run -v $PWD` など）。後半のステップは ../../modules を呼び出します。\n一時フォルダ全体が見えるようにするか、KATA_ENGINE に別の Terraform または OpenTofu を設定してください。")
	EngineTooSlow = text("{1} is too slow to judge with: a trivial module took {2}.\nTry again when the machine is less busy, or set KATA_ENGINE to another Terraform or OpenTofu.",
		"{1} が遅すぎて判定できません。ごく小さなモジュールにも {2} かかりました。\nマシンの負荷が低いときにやり直すか、KATA_ENGINE に別の Terraform または OpenTofu を設定してください。")
	NoScratch = text("A temporary copy cannot be written: {1}\nFree some disk space, or set TMPDIR to a directory that you can write to.",
		"一時コピーを書き込めません: {1}\nディスクの空きを増やすか、TMPDIR に書き込めるフォルダを設定してください。")
	BadSeed = text("KATA_SEED must be a whole number, but it is {1}.",
		"KATA_SEED には整数を設定してください。現在の値は {1} です。")
	BadTree = text("KATA_TREE is {1}, but there is no such directory.",
		"KATA_TREE に指定された {1} というフォルダがありません。")
	ChangedDuringRun = text("The step's files changed while the specs ran, so this result is out of date. Run them again.",
		"テストの実行中にファイルが変更されたため、この結果は最新ではありません。もう一度実行してください。")
	BadSpec = text("The spec itself is wrong: {1}", "テストコード自体に誤りがあります: {1}")
)
