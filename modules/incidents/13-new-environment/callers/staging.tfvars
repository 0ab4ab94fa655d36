environment   = "staging"
shared_key_id = "key-4711"
channels      = ["operations"]
stores        = ["audit"]
