# TODO: nothing says what a tag may be. / タグに何が入るのか、決まっていません。
variable "tags" {
  description = "Labels for the service, such as its team. Always holds rev, the revision."
}

# TODO: is this what a limit is? / 上限値の型は、これでよいでしょうか。
variable "limits" {
  description = "Resource limits, by resource. Always holds cpu."
  type        = map(string)
}
