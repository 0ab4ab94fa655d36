environment = "staging"

buckets = {
  scratch = { owner = "data" }
  reports = { owner = 4100, versioning = "true", expiry = { after_days = "30" } }
  uploads = { owner = "web", versioning = null, expiry = null }
}
