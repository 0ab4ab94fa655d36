variable "as_list" {
  description = "Any number of names, in order, repeats and all."
  type        = list(string)
}

variable "as_set" {
  description = "Names in no order of their own, each once. Never empty."
  type        = set(string)
}

variable "as_tuple" {
  description = "Exactly three names, in order."
  type        = tuple([string, string, string])
}

variable "endpoint" {
  description = "A host name, then a port."
  type        = tuple([string, number])
}
