resource "terraform_data" "service" {
  input = {
    name  = var.name
    owner = var.owner
    size  = var.size
    ports = var.ports
  }
}
