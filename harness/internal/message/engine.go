package message

// Problems of the set-up. Each says what to do.
var (
	NoEngine = text("Neither terraform nor tofu is on PATH.\n"+
		"Run `go tool kata doctor --install` to fetch OpenTofu, or install Terraform 1.3 or later,\n"+
		"or set KATA_ENGINE to an engine's path.",
		"PATH に terraform も tofu も見つかりません。\n"+
			"`go tool kata doctor --install` で OpenTofu を取得するか、Terraform 1.3 以降をインストールするか、\n"+
			"KATA_ENGINE にエンジンのパスを設定してください。")
	ChosenEngineMissing = text("KATA_ENGINE is {1}, but there is no such program.\n"+
		"Set it to terraform, tofu or an engine's path, or unset it.",
		"KATA_ENGINE に指定された {1} というプログラムが見つかりません。\n"+
			"terraform、tofu、エンジンのパスのいずれかを設定するか、設定を外してください。")
	EngineTooOld = text("{1} is version {2}, and the kata needs Terraform 1.3 or later, or OpenTofu.\n"+
		"Upgrade it, or set KATA_ENGINE to a newer engine. `go tool kata doctor --install` fetches one.",
		"{1} のバージョンは {2} ですが、Terraform 1.3 以降か OpenTofu が必要です。\n"+
			"更新するか、KATA_ENGINE に新しいエンジンを設定してください。`go tool kata doctor --install` で取得できます。")
	EngineNotUnderstood = text("The kata cannot read the answers of {1} (version {2}), so it cannot judge with it.\n"+
		"On a trial module it gave: {3}\n"+
		"Set KATA_ENGINE to one that is known to work, such as OpenTofu {4}. "+
		"`go tool kata doctor --install` fetches that.",
		"{1}（バージョン {2}）の応答を解釈できないため、このエンジンでは判定できません。\n"+
			"確認用のモジュールに対する応答: {3}\n"+
			"OpenTofu {4} など、動作確認済みのエンジンを KATA_ENGINE に設定してください。"+
			"`go tool kata doctor --install` で取得できます。")
	EngineDoesNotRun = text("{1} does not work as an engine: {2}\n"+
		"Repair it, or set KATA_ENGINE to another Terraform or OpenTofu.",
		"{1} がエンジンとして動作しません: {2}\n修復するか、KATA_ENGINE に別の Terraform または OpenTofu を設定してください。")
	InstalledEngineDoesNotRun = text("{1}, in the cache (KATA_CACHE), does not work: {2}\n"+
		"Run `go tool kata doctor --install` to fetch it again.",
		"キャッシュ（KATA_CACHE）にある {1} が動作しません: {2}\n`go tool kata doctor --install` で取得し直してください。")
	EngineTooSlow = text("{1} is too slow to judge with: a trivial module took {2}.\n"+
		"Try again when the machine is less busy, or set KATA_ENGINE to another Terraform or OpenTofu.",
		"{1} が遅すぎて判定できません。ごく小さなモジュールにも {2} かかりました。\n"+
			"マシンの負荷が低いときにやり直すか、KATA_ENGINE に別の Terraform または OpenTofu を設定してください。")
	NoScratch = text("A temporary copy cannot be written: {1}\n"+
		"Free some disk space, raise the limits that `ulimit -a` shows, "+
		"or set TMPDIR to a directory that you can write to.",
		"一時コピーを書き込めません: {1}\n"+
			"ディスクの空きを増やすか、`ulimit -a` で表示される上限を引き上げるか、TMPDIR に書き込めるフォルダを設定してください。")
	TooFewOpenFiles = text("The kata cannot open enough files at once: {1}\nRaise the limit, as with `ulimit -n 1024`.",
		"同時に開けるファイルの数が足りません: {1}\n`ulimit -n 1024` などで上限を引き上げてください。")
	BadSeed = text("KATA_SEED must be a whole number, but it is {1}.",
		"KATA_SEED には整数を設定してください。現在の値は {1} です。")
	BadTree = text("KATA_TREE is {1}, but there is no such directory.",
		"KATA_TREE に指定された {1} というフォルダがありません。")
	ChangedDuringRun = text("The step's files changed while the specs ran, so this result is out of date. "+
		"Run them again.",
		"テストの実行中にファイルが変更されたため、この結果は最新ではありません。もう一度実行してください。")
	BadSpec = text("The spec itself is wrong: {1}", "テストコード自体に誤りがあります: {1}")
)

// What an engine gave instead of an answer.
var (
	NoVersion        = text("it names no version: {1}", "バージョンが表示されません: {1}")
	NoResult         = text("the engine ended without a result", "エンジンが結果を返さずに終了しました")
	UnreadableOutput = text("the output of `{1}` is cut short, or has other lines in it. "+
		"A wrapper must print its own lines to standard error.",
		"`{1}` の出力が途中で切れているか、余分な行を含んでいます。ラッパー独自のメッセージは標準エラー出力に出してください。")
	SeesOneDirectory = text("it sees only the directory that it runs in, as under `docker run -v $PWD`. "+
		"Let it see all of the temporary directory.",
		"実行時のフォルダしか見えていません（`docker run -v $PWD` など）。一時フォルダ全体が見えるようにしてください。")
	OtherValues = text("no error, and not the expected values", "エラーはなく、値も想定と異なります")
)

// doctor.
var (
	GoLabel     = text("Go", "Go")
	EngineLabel = text("engine", "エンジン")
	PathLabel   = text("path", "実行方法")
	TrialLabel  = text("apply", "動作確認")
	SpecsLabel  = text("specs", "テスト")
	GoUnusable  = text("Go 1.26 or later must be on PATH, but found: {1}\nInstall it from https://go.dev/dl/",
		"PATH に Go 1.26 以降が必要です。現在の状態: {1}\nhttps://go.dev/dl/ からインストールしてください。")
	EngineFound = text("{1}, version {2}", "{1}（バージョン {2}）")
	BatchPath   = text("batch: one start of the engine answers many cases", "一括: 1 回の起動で多数のケースを判定します")
	SinglePath  = text("single: each case has a start of its own, which is slower but gives the same verdicts",
		"個別: ケースごとにエンジンを起動します。時間はかかりますが、判定結果は同じです")
	TrialPassed   = text("a trial module applies on {1}", "{1} で確認用のモジュールを適用できました")
	SpecsRun      = text("they compile, and run on the starter of {1}", "コンパイルでき、初期状態の {1} で実行できました")
	SpecsNotTried = text("The specs were not tried, since this directory is outside the kata. "+
		"Inside it, run: go tool kata doctor",
		"ここは tfkata のフォルダの外なので、テストは試していません。フォルダの中で実行してください: go tool kata doctor")
	Ready    = text("All is well. Begin with: go tool kata watch", "準備は整っています。始めるには: go tool kata watch")
	NotReady = text("Fix the above, then run again: go tool kata doctor",
		"上の問題を解決してから、もう一度実行してください: go tool kata doctor")
)

// doctor --install.
var (
	NothingToGet = text("There is a working engine already, so nothing is downloaded.",
		"使えるエンジンがすでにあるため、ダウンロードは行いません。")
	Installing = text("There is no working engine. Fetching OpenTofu {1} into your cache...",
		"使えるエンジンがありません。OpenTofu {1} をキャッシュに取得します...")
	Downloaded    = text("{1} MB downloaded", "{1} MB ダウンロード済み")
	Installed     = text("Installed, with its signature checked: {1}", "署名を検証してインストールしました: {1}")
	InstallHidden = text("Another engine comes first. To use the new one, set KATA_ENGINE to {1}",
		"別のエンジンが優先されています。新しいほうを使うには KATA_ENGINE に次のパスを設定してください: {1}")
	InstallFailed = text("OpenTofu {1} was not installed. {2}\nOther ways to get an engine:\n"+
		"  - set KATA_MIRROR to a mirror that you can reach, and try again\n"+
		"  - install OpenTofu (https://opentofu.org/docs/intro/install/), or Terraform 1.3 or later\n"+
		"  - set KATA_ENGINE to the path of one that you have",
		"OpenTofu {1} をインストールできませんでした。{2}\nエンジンを用意するほかの方法:\n"+
			"  - KATA_MIRROR に接続できるミラーを設定してやり直す\n"+
			"  - OpenTofu (https://opentofu.org/docs/intro/install/) か Terraform 1.3 以降をインストールする\n"+
			"  - 手元にあるエンジンのパスを KATA_ENGINE に設定する")
	DownloadFailed = text("{1} could not be downloaded: {2}", "{1} をダウンロードできません: {2}")
	NotGenuine     = text("The download is corrupt, or not signed by the expected key: {1}",
		"ダウンロードした内容が壊れているか、署名が一致しません: {1}")
	MirrorSilent = text("the server has sent nothing for 30 seconds", "サーバーから 30 秒間応答がありません")
)
