# What arrives in the variable? Replace each todo with a literal value, or with
# the word blocked. Write a set as a list, in the order the engine prints it.
# 変数には何が届くでしょうか。todo を値のリテラルか blocked に書き換えてください。
# set は、エンジンが表示する順に並べた list として書きます。

# type = any
# input: 7
number_as_any = todo

# type = list(bool)
# input: true
single_as_list = todo

# type = list(any)
# input: ["80", 443]
mixed_as_list_of_any = todo
