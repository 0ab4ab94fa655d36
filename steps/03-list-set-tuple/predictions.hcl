# What arrives in the variable? Replace each todo with a literal value, or with
# the word blocked. Write a set as a list, in the order the engine prints it.
# 変数には何が届くでしょうか。todo を値のリテラルか blocked に書き換えてください。
# set は、エンジンが表示する順に並べた list として書きます。

# type = set(string)
# input: ["10", "9"]
digits_as_string_set = todo

# type = set(number)
# input: ["10", "9"]
digits_as_number_set = todo

# type = set(string)
# input: [1, "1"]
twins_as_string_set = todo

# type = tuple([bool, string])
# input: ["true", 443]
mixed_pair = todo
