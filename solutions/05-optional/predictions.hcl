# What arrives in the variable? Replace each todo with a literal value, or with
# the word blocked. Write a set as a list, in the order the engine prints it.
# 変数には何が届くでしょうか。todo を値のリテラルか blocked に書き換えてください。
# set は、エンジンが表示する順に並べた list として書きます。

# type = object({ retries = optional(number, 3) })
# input: { retries = null }
explicit_null = { retries = 3 }

# type = object({ cache = optional(object({ ttl = optional(number, 60) })) })
# input: {}
omitted_parent = { cache = null }

# type = object({ retries = optional(number, 3) })
# input: { retries = 0 }
explicit_zero = { retries = 0 }
