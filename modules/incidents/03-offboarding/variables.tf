variable "users" {
  description = "The staff, as the personnel system exports them."
  type = list(object({
    login = string
    role  = optional(string, "viewer")
  }))

  validation {
    condition     = alltrue([for user in var.users : contains(["admin", "developer", "viewer"], user.role)])
    error_message = "A role is admin, developer or viewer."
  }

  validation {
    condition     = length(distinct(var.users[*].login)) == length(var.users)
    error_message = "No two users may share a login."
  }
}
