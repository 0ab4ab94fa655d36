name: deploy checkout
env:
  TF_VAR_service: 'checkout'
  TF_VAR_zones: '["east-a", "east-b", "east-c"]'
  TF_VAR_debug_console: 'false'
steps:
  - run: terraform init
  - run: terraform apply -auto-approve
