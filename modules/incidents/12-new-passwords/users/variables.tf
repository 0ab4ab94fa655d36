variable "place" {
  description = "The database, as a URL names it."
  type        = string
}

variable "users" {
  description = "Who may log in, by login."
  type = map(object({
    role     = string
    password = string
  }))
}
