# What arrives in the variable? Replace each todo with a literal value, or with
# the word blocked. Write a set as a list, in the order the engine prints it.

# type = object({ id = number })
# input: { id = 7, note = "spare" }
extra_attribute = todo

# type = object({ colour = string })
# input: { color = "red" }
misspelt_attribute = todo

# type = set(object({ id = number }))
# input: [{ id = 1, zone = "a" }, { id = 1, zone = "b" }]
lookalikes_in_a_set = todo
