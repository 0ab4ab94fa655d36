variable "environment" {
  description = "The first part of every bucket's name."
  type        = string
}

variable "buckets" {
  description = "The settings of each bucket, by the bucket's name. settings/ declares what they may be."
  type        = any
}
