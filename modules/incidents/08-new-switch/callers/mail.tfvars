service = "mail"
