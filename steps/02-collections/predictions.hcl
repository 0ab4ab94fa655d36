# What arrives in the variable? Replace each todo with a literal value, or with
# the word blocked. Write a set as a list, in the order the engine prints it.
# 変数には何が届くでしょうか。todo を値のリテラルか blocked に書き換えてください。
# set は、エンジンが表示する順に並べた list として書きます。

# type = map(any)
# input: { a = 1, b = true, c = "x" }
three_kinds_as_map = todo

# type = map(any)
# input: { a = 1, b = true }
two_kinds_as_map = todo

# type = list(string)
# input: ["a", 2.50, false]
mixed_as_list = todo
