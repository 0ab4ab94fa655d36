variable "name" {
  description = "The cluster's name."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[a-z0-9-]+$", var.name))
    error_message = "A name is made of the letters a to z, digits and hyphens."
  }
}

variable "backup_days" {
  description = "How long backups are kept."
  type        = number
  default     = 14
  nullable    = false

  validation {
    condition     = can(var.backup_days > 7 && var.backup_days < 35)
    error_message = "Backups are kept for at least 7 days, and at most 35."
  }
}

variable "zones" {
  description = "The zones that the cluster runs in."
  type        = set(string)
  nullable    = false

  validation {
    condition     = var.zones != []
    error_message = "A cluster needs at least one zone."
  }
}

variable "listeners" {
  description = "The ports that are open, and whether the internet can reach them."
  type = list(object({
    port   = number
    public = optional(bool, false)
  }))
  default  = []
  nullable = false

  validation {
    condition     = alltrue([for listener in var.listeners : !contains(["22", "5432"], listener.port)])
    error_message = "Ports 22 and 5432 must not be public."
  }
}
