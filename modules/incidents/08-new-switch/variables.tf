variable "service" {
  description = "The service that the proxy stands in front of."
  type        = string
}

variable "port" {
  description = "The port that the proxy listens on."
  type        = number
  default     = 8080
}

variable "workers" {
  description = "How many workers the proxy starts. Without it, the proxy decides."
  type        = number
  default     = null
}

variable "tracing" {
  description = "Whether the proxy sends traces."
  type        = bool
  default     = false
}

variable "collector" {
  description = "Where traces go."
  type = object({
    host = string
    port = number
  })
  default = { host = "traces.internal", port = 4317 }
}

variable "tracing_options" {
  description = "More settings for tracing, from the proxy's manual. They are handed on as they are."
  type        = any
  default     = {}
}
