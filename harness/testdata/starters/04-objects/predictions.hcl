# What arrives in the variable? Replace each todo with a literal value, or with
# the word blocked. Write a set as a list, in the order the engine prints it.
# 変数には何が届くでしょうか。todo を値のリテラルか blocked に書き換えてください。
# set は、エンジンが表示する順に並べた list として書きます。

# type = object({ id = number })
# input: { id = 7, note = "spare" }
extra_attribute = todo

# type = object({ colour = string })
# input: { color = "red" }
misspelt_attribute = todo

# type = set(object({ id = number }))
# input: [{ id = 1, zone = "a" }, { id = 1, zone = "b" }]
lookalikes_in_a_set = todo
