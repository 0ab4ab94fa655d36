as_list  = ["b", "a", "b"]
as_set   = ["b", "a", "b"]
as_tuple = ["b", "a", "b"]
endpoint = ["db", 5432]
