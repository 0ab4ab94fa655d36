services = {
  cart    = { owner = "checkout", ports = [8080] }
  reports = { owner = "finance", size = "large", ports = [8443, 9100] }
}
