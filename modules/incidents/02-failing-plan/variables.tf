variable "database" {
  description = "The database to back up."
}

variable "environment" {
  description = "Where the database runs."
}

variable "snapshot_gb" {
  description = "The size of one snapshot."
  type        = number
}

variable "start_hour" {
  description = "When the backup starts, in UTC."
  type        = number
  default     = 2
}

variable "retention" {
  description = "What to keep in each tier. Teams name their own tiers."
  default     = { daily = 7 }
}
