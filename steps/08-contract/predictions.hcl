# What arrives in the variable? Replace each todo with a literal value, or with
# the word blocked. Write a set as a list, in the order the engine prints it.
# 変数には何が届くでしょうか。todo を値のリテラルか blocked に書き換えてください。
# set は、エンジンが表示する順に並べた list として書きます。

# type = map(list(object({ weight = optional(number, 10) })))
# input: { blue = [{}, { weight = 1 }] }
default_deep_inside = todo

# type = map(object({ listen = number }))
# input: { web = { listen = "8443" } }
digits_two_levels_down = todo

# type = number
# input: 80.5
fraction_as_number = todo
