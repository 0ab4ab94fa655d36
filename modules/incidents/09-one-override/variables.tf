variable "environment" {
  description = "Where the teams' applications run."
  type        = string
}

variable "standard" {
  description = "What a team gets in this environment, unless it says otherwise."
  type = object({
    replicas = number
    public   = bool
    pager    = string
    backup = object({
      hour      = number
      keep_days = number
    })
  })
}

variable "teams" {
  description = "What each team wants to be different. An empty pager means that nobody is paged."
  type = map(object({
    replicas = optional(number)
    public   = optional(bool)
    pager    = optional(string)
    backup = optional(object({
      hour      = optional(number)
      keep_days = optional(number)
    }))
  }))
}
