variable "name" {
  description = "The store's name."
  type        = string
}

variable "key_id" {
  description = "The key to encrypt with, if any."
  type        = string
  default     = null
}

variable "alarms" {
  description = "The id of the channel to tell of each event. An empty one means no alarm."
  type        = map(string)
  default     = {}
}
