variable "sizes" {
  description = "How many machines each role gets, by role."
  type        = map(number)
}
