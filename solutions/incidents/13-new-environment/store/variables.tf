variable "name" {
  description = "The store's name."
  type        = string
}

variable "key" {
  description = "The key to encrypt with, if any. Its id may be unknown until the apply."
  type        = object({ id = string })
  default     = null
}

variable "alarms" {
  description = "The id of the channel to tell of each event that has an alarm."
  type        = map(string)
  default     = {}
}
