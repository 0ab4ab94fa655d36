package message

// What a plain `go test` prints after an exercise's first failures.
var (
	MoreLabel = text("more", "ほか")
	MoreFail  = text("{1} more failing. To see them all: go tool kata check {2}", "あと {1} 件が不合格です。すべて表示: go tool kata check {2}")

	BeginWithSteps = text("Red is how the kata begins. Take the steps in order, from {1}\nTo be led from your first unsolved step, with a verdict on every save:\n    go tool kata watch",
		"はじめは不合格で正常です。ステップは {1} から順に進めてください。\n次のコマンドは、未合格の最初のステップから案内し、保存するたびに判定します:\n    go tool kata watch")
	BeginWithIncidents = text("Each incident begins with its ticket. The first is {1}\nTo be led from your first unsolved exercise, with a verdict on every save:\n    go tool kata watch",
		"インシデントはチケットを読むところから始めます。最初は {1} です。\n次のコマンドは、未合格の最初の課題から案内し、保存するたびに判定します:\n    go tool kata watch")
)
