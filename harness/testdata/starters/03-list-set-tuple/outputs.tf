output "as_list" {
  description = "What var.as_list holds, untouched."
  value       = var.as_list
}

output "as_set" {
  description = "What var.as_set holds, untouched."
  value       = var.as_set
}

output "as_tuple" {
  description = "What var.as_tuple holds, untouched."
  value       = var.as_tuple
}

output "endpoint" {
  description = "What var.endpoint holds, untouched."
  value       = var.endpoint
}

output "counts" {
  description = "How many elements each of the first three holds."
  value = {
    list  = length(var.as_list)
    set   = length(var.as_set)
    tuple = length(var.as_tuple)
  }
}

# TODO: this takes the name that was written first. / これでは、最初に書かれた名前になります。
output "first_in_set" {
  description = "The member of var.as_set that sorts first as a string."
  value       = var.as_set[0]
}
