variable "queue" {
  type = object({
    name    = string
    workers = number
    ordered = optional(bool, false)
  })
  nullable = false
}

output "queue" {
  value = var.queue
}
