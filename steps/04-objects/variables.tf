# TODO: any key gets in, and every value becomes a string. / どんなキーも通り、値は文字列になります。
variable "service" {
  description = "The service's name and port."
  type        = map(string)
}

# TODO: does all of a job come out? Apply example.tfvars. / example.tfvars のジョブは丸ごと届きますか。
variable "jobs" {
  description = "Scheduled jobs by name, each with a command and a schedule."
  type = map(object({
    command = string
  }))
  default = {}
}
