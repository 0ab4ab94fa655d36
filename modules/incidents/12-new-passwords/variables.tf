variable "database" {
  description = "The database's name."
  type        = string
}

variable "host" {
  description = "Where clients reach it."
  type        = string
  default     = "db.internal"
}

variable "users" {
  description = "Who may log in, by login."
  type = map(object({
    role     = optional(string, "reader")
    password = string
  }))
  sensitive = true
}
