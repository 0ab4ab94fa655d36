resource "terraform_data" "cluster" {
  input = {
    name          = var.name
    zones         = sort(var.zones)
    backup_days   = var.backup_days
    public_ports  = [for listener in var.listeners : listener.port if listener.public]
    private_ports = [for listener in var.listeners : listener.port if !listener.public]
  }
}
