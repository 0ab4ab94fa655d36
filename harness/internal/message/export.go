package message

// `kata export`.
var (
	ExportShort = text(
		"Write the students' copy, without solutions",
		"解答を含まない受講者用のコピーを書き出す")
	ExportLong = text(
		"Write the students' copy into DIR, which must be new or empty unless you add --update.\n\n"+
			"It has the pristine starters, whatever the exercises hold here, and no solutions and no history.",
		"受講者用のコピーを DIR に書き出します。--update がなければ、DIR は新規か空のフォルダにしてください。\n\n"+
			"手元の内容にかかわらず課題はすべて初期状態になり、解答や履歴は含まれません。")
	ExportUpdateFlag = text(
		"bring the student's copy in DIR up to this one, and keep their work",
		"DIR にある受講者のコピーを、解答を残したままこのコピーと同じ版に更新する")
	ExportVendorFlag = text(
		"include the Go libraries, so that the copy runs with no network",
		"ネットワークなしで動くように Go のライブラリを同梱する")

	ExportVendoring  = text("Adding the Go libraries", "Go のライブラリを同梱しています")
	ExportDone       = text("The students' copy is in {1}.", "受講者用のコピーを {1} に書き出しました。")
	ExportUnrecorded = text(
		"These exercises differ from their starters, and students get only the starters. If the edits are "+
			"your answers, do nothing. To make an edited exercise the new starter, run its line:",
		"次の課題は初期状態と異なりますが、受講者に渡るのは初期状態だけです。ご自分の解答であれば、何もする必要はありません。"+
			"編集した内容を新しい初期状態にするには、その課題の行を実行してください:")

	ExportNotEmpty = text(
		"{1} is not empty, so nothing was written. Name a new or empty directory. To update a student's copy, "+
			"add --update.",
		"{1} は空ではないため、何も書き出していません。新しいフォルダか空のフォルダを指定してください。"+
			"受講者のコピーを更新するには --update を付けてください。")
	ExportUnwritten = text("The copy cannot be written to {1}: {2}", "コピーを {1} に書き出せません: {2}")
	ExportNoStarter = text(
		"{1} has no usable starter in {2}. Restore that file as it was shipped or, for a new exercise, "+
			"run `make starters EXERCISE={1}`.",
		"{1} の初期状態が {2} にないか、使えない状態です。配布時の内容に戻すか、"+
			"追加したばかりの課題なら `make starters EXERCISE={1}` を実行してください。")
	StarterUnpackable = text(
		"{1} cannot be recorded as it is. End it with a line break, and use no line of the form \"-- NAME --\".",
		"{1} はこのままでは記録できません。末尾を改行で終え、「-- 名前 --」という形の行は使わないでください。")
	ExportBadMarker = text(
		"{1}: a marker has no partner. "+
			"A passage for maintainers runs from a maintainers:begin line to a maintainers:end line.",
		"{1}: 対になっていないマーカーがあります。"+
			"メンテナー向けの箇所は maintainers:begin の行と maintainers:end の行で囲んでください。")
	ExportNoVendor = text(
		"The Go libraries cannot be added, so nothing was written. This needs Go on PATH, and the network once.\n{1}",
		"Go のライブラリを同梱できなかったため、何も書き出していません。PATH 上の Go と、"+
			"初回のみネットワーク接続が必要です。\n{1}")
)

// `kata export --update`.
var (
	UpdateAdded     = text("Added:", "追加しました:")
	UpdateRefreshed = text("Refreshed, since they were untouched:", "編集されていなかったので更新しました:")
	UpdateRemoved   = text("Removed, since the kata no longer has them:", "新しい版にはないので削除しました:")
	UpdateSetAside  = text(
		"Replaced or removed, after saving the old files in {1}:",
		"元のファイルを {1} に退避してから、更新または削除しました:")
	UpdateKept = text(
		"Not replaced, since they may hold your edits. To get the new version, move the file away and update again. "+
			"For an answer, reset its exercise instead:",
		"編集されている可能性があるため、更新しませんでした。新しい版にするには、ファイルを別の場所に移してからもう一度更新してください。"+
			"解答の場合は、代わりにその課題を reset してください:")
	UpdateLeftOut = text(
		"Not added, since they seem to be deleted on purpose. If you want one, take it from the new copy:",
		"意図して削除されたと思われるため、追加しませんでした。必要なら、新しいコピーから持ってきてください:")
	UpdateInHarness = text("{1} files in harness/ or vendor/", "harness/ または vendor/ のファイル {1} 個")
	UpdateDone      = text("{1} is now up to date, and no work was lost.", "{1} を更新しました。失われたファイルはありません。")
	UpdateNotNeeded = text("{1} is already up to date.", "{1} はすでに最新です。")

	UpdateNotACopy = text(
		"{1} is not a copy of the kata, so nothing was changed. Name the directory that holds its go.mod and steps.",
		"{1} は tfkata のコピーではないため、何も変更していません。go.mod と steps があるフォルダを指定してください。")
	UpdateItself = text(
		"{1} is this very copy. Run the command inside the new copy, and name the old one.",
		"{1} はこのコピー自身です。新しいコピーの中でコマンドを実行し、古いコピーを指定してください。")
	UpdateFullClone = text(
		"{1} is a full clone with the solutions, not a students' copy. Update it with git pull.",
		"{1} は受講者用のコピーではなく、解答を含むクローンです。git pull で更新してください。")
	UpdateStopped = text(
		"The update of {1} stopped, and no work was lost. Fix the cause, and run the same command again.\n{2}",
		"{1} の更新を中断しました。解答は失われていません。原因を取り除いてから、"+
			"同じコマンドをもう一度実行してください。\n{2}")
)

// `make starters`.
var (
	StarterHoldsAnswer = text(
		"{1} passes, or has a prediction that passes, so recording it would hand out the answer. "+
			"`go tool kata reset {2}` saves your files and puts the starter back.",
		"{1} は合格しているか、合格する予想を含むため、記録すると解答を配ることになります。"+
			"`go tool kata reset {2}` で、ファイルを退避して初期状態に戻せます。")
	StarterDoesNotLoad = text(
		"{1} does not load, and a starter must. `go tool kata check {2}` says why.",
		"{1} は読み込めないため、初期状態にできません。理由は `go tool kata check {2}` で確認できます。")
	StarterRecorded     = text("Recorded the starter of {1}.", "{1} の初期状態を記録しました。")
	StartersMatch       = text("Every exercise matches its starter.", "すべての課題が初期状態と一致しています。")
	StartersNotRecorded = text("No starter was recorded.", "初期状態は 1 つも記録していません。")
)
