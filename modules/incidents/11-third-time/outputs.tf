output "buckets" {
  description = "The full name of each bucket."
  value       = { for name, bucket in terraform_data.bucket : name => bucket.input.name }
}
