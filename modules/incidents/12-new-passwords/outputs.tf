output "roles" {
  description = "The role of each user."
  value       = module.users.roles
}
