locals {
  window = var.settings.maintenance
}

resource "terraform_data" "edge" {
  input = {
    region      = var.name
    country     = var.settings.country
    agent       = "edge-agent:${var.settings.agent_version}"
    maintenance = format("%s %02d:00", local.window.on, local.window.hour)
  }
}
