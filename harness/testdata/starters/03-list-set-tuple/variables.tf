# TODO: one type was pasted four times. / 同じ型が 4 回コピーされています。

variable "as_list" {
  description = "Any number of names, in order, repeats and all."
  type        = list(string)
}

variable "as_set" {
  description = "Names in no order of their own, each once. Never empty."
  type        = list(string)
}

variable "as_tuple" {
  description = "Exactly three names, in order."
  type        = list(string)
}

variable "endpoint" {
  description = "A host name, then a port."
  type        = list(string)
}
