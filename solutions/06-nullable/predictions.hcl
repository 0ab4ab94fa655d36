# What arrives in the variable? Replace each todo with a literal value, or with
# the word blocked. Write a set as a list, in the order the engine prints it.
# 変数には何が届くでしょうか。todo を値のリテラルか blocked に書き換えてください。
# set は、エンジンが表示する順に並べた list として書きます。

# type = number
# default = 5
# input: null
null_with_default = null

# type = number
# default = 5
# nullable = false
# input: null
null_not_nullable = 5

# type = list(number)
# default = [5]
# nullable = false
# input: [null, "6"]
null_in_a_list = [null, 6]
