// Spoiler: this file holds the mistakes that your tests must catch. Finding them is the exercise.

package batchjob

import "tfkata/harness"

// rewritten gives the same job as the shipped module. It does in locals much that the other leaves to types.
const rewritten harness.Version = `
variable "args" {
  type     = list(string)
  nullable = false
}

variable "zones" {
  type     = list(string)
  nullable = false
}

variable "workers" {
  type    = number
  default = null
}

variable "env" {
  type    = map(string)
  default = null
}

variable "retry" {
  type    = any
  default = null
}

locals {
  attempts = tonumber(coalesce(try(var.retry.attempts, null), 3))
  backoff = {
    seconds = tonumber(coalesce(try(var.retry.backoff.seconds, null), 10))
    jitter  = tobool(coalesce(try(var.retry.backoff.jitter, null), true))
  }
  definition = {
    args    = var.args
    zones   = sort(distinct(var.zones))
    workers = coalesce(var.workers, 2)
    env     = var.env == null ? {} : var.env
    retry   = { attempts = local.attempts, backoff = local.backoff }
  }
}

output "job" { value = jsonencode(local.definition) }
`

var mistakes = []harness.Mistake{
	{
		Need: 1, In: harness.Shipped, From: "list(string)", To: "set(string)",
		English: "holds the arguments in a set", Japanese: "引数を set で受け取る",
	},
	{
		Need: 1, In: rewritten, From: "= var.args", To: "= sort(var.args)",
		English: "sorts the arguments", Japanese: "引数を並べ替える",
	},
	{
		Need: 1, In: rewritten, From: "= var.args", To: "= distinct(var.args)",
		English: "drops a repeated argument", Japanese: "重複した引数を取り除く",
	},
	{
		Need: 2, In: rewritten, From: "sort(distinct(var.zones))", To: "distinct(var.zones)",
		English: "leaves the zones unsorted", Japanese: "ゾーンを並べ替えない",
	},
	{
		Need: 2, In: rewritten, From: "sort(distinct(var.zones))", To: "sort(var.zones)",
		English: "keeps a repeated zone", Japanese: "重複したゾーンを残す",
	},
	{
		Need: 3, In: harness.Shipped, From: "type        = number", To: "type        = string",
		English: "turns workers into a string", Japanese: "workers を文字列にしてしまう",
	},
	{
		Need: 3, In: harness.Shipped, From: "type        = number", To: "type        = any",
		English: "never converts workers", Japanese: "workers をまったく変換しない",
	},
	{
		Need: 3, In: harness.Shipped, From: "= 2\n  nullable    = false", To: "= 2",
		English: "can give null for workers", Japanese: "workers が null になることのある",
	},
	{
		Need: 3, In: harness.Shipped, From: "= 2", To: "= 1",
		English: "has another default for workers", Japanese: "workers の既定値が違う",
	},
	{
		Need: 4, In: harness.Shipped, From: "map(string)", To: "map(any)",
		English:  "converts the values of env only if one is a string already",
		Japanese: "文字列が混じっているときにしか env の値を変換しない",
	},
	{
		Need: 4, In: harness.Shipped, From: "= {}\n  nullable    = false", To: "= {}",
		English: "can give null for env", Japanese: "env が null になることのある",
	},
	{
		Need: 5, In: rewritten, From: "= local.attempts", To: "= local.attempts > 0 ? local.attempts : 3",
		English: "does not let a caller switch retries off", Japanese: "呼び出し側が再試行を無効にできない",
	},
	{
		Need: 6, In: harness.Shipped, From: "number, 10", To: "number, 1",
		English: "has another default inside backoff", Japanese: "backoff の中の既定値が違う",
	},
	{
		Need: 6, In: harness.Shipped, From: "}), {})", To: "}))",
		English: "can give null for backoff", Japanese: "backoff が null になることのある",
	},
	{
		Need: 6, In: harness.Shipped,
		From: "optional(bool, true)\n    }), {})", To: "optional(bool)\n    }), { jitter = true })",
		English: "can give null for jitter", Japanese: "jitter が null になることのある",
	},
	{
		Need: 6, In: rewritten, From: "coalesce(try(var.retry.attempts, null), 3)", To: "try(var.retry.attempts, 3)",
		English: "can give null for attempts", Japanese: "attempts が null になることのある",
	},
	{
		Need: 6, In: rewritten,
		From: "coalesce(try(var.retry.backoff.seconds, null), 10)", To: "try(var.retry.backoff.seconds, 10)",
		English: "can give null for seconds", Japanese: "seconds が null になることのある",
	},
	{
		Need: 6, In: harness.Shipped, From: "= {}\n  nullable = false", To: "= {}",
		English: "can give null for retry", Japanese: "retry が null になることのある",
	},
}
