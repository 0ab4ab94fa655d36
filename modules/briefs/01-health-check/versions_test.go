// Spoiler: this file holds the mistakes that your tests must catch. Finding them is the exercise.

package healthcheck

import "tfkata/harness"

// rewritten does what the shipped module does, in other words.
const rewritten harness.Version = `
variable "port" {
  type     = number
  nullable = false

  validation {
    condition     = var.port % 1 == 0 && var.port > 1023 && var.port < 65536
    error_message = "Choose an unprivileged port."
  }
}

variable "path" {
  type     = string
  default  = "/healthz"
  nullable = false

  validation {
    condition     = can(regex("^/", var.path))
    error_message = "Give an absolute path."
  }
}

variable "interval_seconds" {
  type     = number
  default  = 30
  nullable = false

  validation {
    condition     = max(var.interval_seconds, 5) == var.interval_seconds
    error_message = "That is too often."
  }
}

locals {
  origin = "http://localhost:${var.port}"
  waits  = [for failure in range(3) : var.interval_seconds]
}

output "url" { value = join("", [local.origin, var.path]) }
output "down_after_seconds" { value = sum(local.waits) }
`

var mistakes = []harness.Mistake{
	{
		Need: 1, In: harness.Shipped, From: "${var.port}", To: "8080",
		English: "puts the same port in every URL", Japanese: "どの URL にも同じポートを入れる",
	},
	{
		Need: 1, In: harness.Shipped, From: "${var.path}", To: "/healthz",
		English: "puts the same path in every URL", Japanese: "どの URL にも同じパスを入れる",
	},
	{
		Need: 2, In: harness.Shipped, From: ">= 1024", To: ">= 1023",
		English: "accepts a port just below the lowest", Japanese: "下限のすぐ下のポートを受け付ける",
	},
	{
		Need: 2, In: harness.Shipped, From: ">= 1024", To: "> 1024",
		English: "refuses the lowest port", Japanese: "下限のポートを拒否する",
	},
	{
		Need: 2, In: harness.Shipped, From: "<= 65535", To: "<= 65536",
		English: "accepts a port just above the highest", Japanese: "上限のすぐ上のポートを受け付ける",
	},
	{
		Need: 2, In: harness.Shipped, From: "<= 65535", To: "< 65535",
		English: "refuses the highest port", Japanese: "上限のポートを拒否する",
	},
	{
		Need: 2, In: rewritten, From: "var.port % 1 == 0 && var.port > 1023 && var.port < 65536",
		To:      "var.port >= 1024 && var.port <= 65535",
		English: "checks only the limits of the port", Japanese: "ポートの上限と下限しか調べない",
	},
	{
		Need: 3, In: harness.Shipped, From: `default     = "/healthz"`, To: `default     = "/healthy"`,
		English: "has another default path", Japanese: "パスの既定値が違う",
	},
	{
		Need: 3, In: rewritten, From: `"^/"`, To: `"/"`,
		English: "accepts a path with a slash anywhere in it", Japanese: "どこかにスラッシュがあればパスを受け付ける",
	},
	{
		Need: 4, In: harness.Shipped, From: "= 30", To: "= 60",
		English: "has another default interval", Japanese: "間隔の既定値が違う",
	},
	{
		Need: 4, In: harness.Shipped, From: ">= 5", To: ">= 4",
		English: "accepts an interval a second too short", Japanese: "1 秒だけ短すぎる間隔を受け付ける",
	},
	{
		Need: 4, In: harness.Shipped, From: ">= 5", To: "> 5",
		English: "refuses the shortest interval", Japanese: "最短の間隔を拒否する",
	},
	{
		Need: 5, In: harness.Shipped, From: "3 * var.interval_seconds", To: "90",
		English: "waits the same time whatever the interval", Japanese: "間隔に関係なく同じ時間だけ待つ",
	},
}
