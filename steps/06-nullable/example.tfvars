name           = "audit"
region         = null
retention_days = null
