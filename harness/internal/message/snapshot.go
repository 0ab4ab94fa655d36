package message

// Why an exercise's directory as a whole is too much to read.
var (
	TotalTooLarge = text("With this file, the exercise's files pass the limit of {1} KiB in total. Move out what it does not need.",
		"このファイルを含めると、ファイルの合計サイズが上限の {1} KiB を超えます。不要なものを外に移してください。")
	TooManyStrayFiles = text("The directory holds more than {1} files and directories, counting those that are no part of the exercise. Move those out.",
		"フォルダ内のファイルとフォルダが、課題と関係のないものも含めて {1} 個を超えています。関係のないものを外に移してください。")
)
