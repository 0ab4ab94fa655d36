service = {
  name = "api"
  prot = 9090
  tls  = "true"
}

# TODO: apply this once the type is right. Is the url what its author meant?
# 型を直したら apply してください。url は、書いた人の意図どおりでしょうか。
