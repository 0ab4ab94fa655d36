services = {
  reports = { owner = "finance", size = "large", ports = [8443, null] }
}
