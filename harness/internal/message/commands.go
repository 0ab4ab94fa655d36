package message

// The command line's help.
var (
	KataShort = text("Learn what the types of Terraform and OpenTofu variables block, convert and drop",
		"Terraform と OpenTofu の変数の型が、何をブロックし、変換し、捨てるのかを学ぶ")
)
