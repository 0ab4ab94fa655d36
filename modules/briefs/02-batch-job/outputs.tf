output "job" {
  description = "The job's definition, as JSON for the scheduler."
  value = jsonencode({
    args    = var.args
    zones   = var.zones
    workers = var.workers
    env     = var.env
    retry   = var.retry
  })
}
