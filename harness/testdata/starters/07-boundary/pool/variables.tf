# TODO: this child module's boundary is wide open. / この子モジュールの境界は、何でも通します。
variable "sizes" {
  description = "How many machines each role gets, by role."
  type        = any
}
