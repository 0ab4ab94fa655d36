# What arrives in the variable? Replace each todo with a literal value, or with
# the word blocked. Write a set as a list, in the order the engine prints it.
# 変数には何が届くでしょうか。todo を値のリテラルか blocked に書き換えてください。
# set は、エンジンが表示する順に並べた list として書きます。

# type = string
# input: 1.10
version_as_string = todo

# type = string
# input: 007
padded_as_string = todo

# type = bool
# input: 1
one_as_bool = todo

# type = bool
# input: "1"
quoted_one_as_bool = todo
