module "manifest" {
  source = "../../modules/manifest"

  platform = var.platform
}
