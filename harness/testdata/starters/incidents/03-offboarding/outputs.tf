output "logins" {
  description = "Everyone who has an account."
  value       = sort([for account in terraform_data.account : account.input.login])
}
