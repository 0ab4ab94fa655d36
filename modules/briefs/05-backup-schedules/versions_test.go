// Spoiler: this file holds the mistakes that your tests must catch. Finding them is the exercise.
// Its modules are no answers: they have no resources, and the new variable has no type.

package backup

import "tfkata/harness"

// first and second give a test all that the brief promises it: the summary, and each error in its place.
const first harness.Version = `
variable "database" {
  type     = string
  nullable = false
}

variable "keep_days" {
  type    = number
  default = null

  validation {
    condition     = coalesce(var.keep_days, 1) >= 1
    error_message = "Too short."
  }
}

variable "schedules" {
  default = null

  validation {
    condition     = try(length(var.schedules), 1) > 0
    error_message = "No schedule."
  }

  validation {
    condition = alltrue([
      for given in values(merge({}, var.schedules)) : try(
        coalesce(try(given.every_days, null), 1) >= 1 && given.keep_days >= coalesce(try(given.every_days, null), 1),
        false,
      )
    ])
    error_message = "A bad schedule."
  }
}

locals {
  old_words = var.schedules == null ? ["daily: every 1d, keep ${coalesce(var.keep_days, 7)}d"] : []
  new_words = [
    for name, given in merge({}, var.schedules) :
    "${name}: every ${coalesce(try(given.every_days, null), 1)}d, keep ${given.keep_days}d"
  ]
}

output "summary" {
  value = join("; ", concat(local.old_words, local.new_words))

  precondition {
    condition     = var.keep_days == null || var.schedules == null
    error_message = "Both are given."
  }
}
`

// second marks an input that is left out with a word, so that a mistake can treat null differently.
const second harness.Version = `
variable "database" {
  type     = string
  nullable = false
}

variable "keep_days" {
  type     = string
  default  = "unset"
  nullable = false

  validation {
    condition     = var.keep_days == "unset" || try(var.keep_days >= 1, false)
    error_message = "Keep a backup for a day or more."
  }
}

variable "schedules" {
  default  = "unset"
  nullable = false

  validation {
    condition = var.schedules == "unset" || try(min([
      for entry in var.schedules : min(
        coalesce(lookup(entry, "every_days", null), 1) - 1,
        entry.keep_days - coalesce(lookup(entry, "every_days", null), 1),
      )
    ]...) >= 0, false)
    error_message = "Check the schedules."
  }
}

locals {
  names = try(keys(var.schedules), ["daily"])
  every = [for name in local.names : try(var.schedules[name].every_days + 0, 1)]
  keep  = [for name in local.names : try(var.schedules[name].keep_days + 0, var.keep_days + 0, 7)]
}

output "summary" {
  value = join("; ", formatlist("%s: every %sd, keep %sd", local.names, local.every, local.keep))

  precondition {
    condition     = anytrue([for shape in [var.keep_days, var.schedules] : shape == "unset"])
    error_message = "Choose one shape."
  }
}
`

var mistakes = []harness.Mistake{
	{
		Need: 1, In: first, From: "coalesce(var.keep_days, 7)", To: "coalesce(var.keep_days, 1)",
		English: "changes the old default", Japanese: "従来の既定値を変えてしまう",
	},
	{
		Need: 1, In: first, From: "coalesce(var.keep_days, 1) >= 1", To: "can(var.keep_days)",
		English: "has lost the old rule", Japanese: "従来のルールを失った",
	},
	{
		Need: 1, In: second, From: "var.keep_days >= 1", To: "var.keep_days > 1",
		English: "refuses the shortest keep_days of the old shape", Japanese: "従来の形で最短の keep_days を拒否する",
	},
	{
		Need: 1, In: second,
		From: "string\n  default  = \"unset\"\n  nullable = false", To: "string\n  default  = \"unset\"",
		English: "takes null for a value of keep_days", Japanese: "keep_days の null を指定された値と見なす",
	},
	{
		Need: 1, In: second,
		From: "{\n  default  = \"unset\"\n  nullable = false", To: "{\n  default  = \"unset\"",
		English: "takes null for a value of schedules", Japanese: "schedules の null を指定された値と見なす",
	},
	{
		Need: 2, In: first, From: "var.schedules == null ? [", To: "true ? [",
		English: "keeps the old schedule beside the new ones", Japanese: "新しいスケジュールのほかに従来のものも残す",
	},
	{
		Need: 2, In: first, From: "null), 1)}d", To: "null), 7)}d",
		English: "has another default for every_days", Japanese: "every_days の既定値が違う",
	},
	{
		Need: 2, In: second, From: "[name].every_days", To: "[name].every_day",
		English: "ignores every_days", Japanese: "every_days を無視する",
	},
	{
		Need: 3, In: second,
		From:    `try(keys(var.schedules), ["daily"])`,
		To:      `try(reverse(keys(var.schedules)), ["daily"])`,
		English: "sums up the schedules in another order", Japanese: "スケジュールを違う順序で並べる",
	},
	{
		Need: 4, In: first,
		From:    "try(length(var.schedules), 1) > 0",
		To:      "can(length(var.schedules) > 0) || var.schedules == null",
		English: "lets a database go without any schedule", Japanese: "スケジュールが 1 つもなくても通す",
	},
	{
		Need: 4, In: first, From: "1) >= 1 && ", To: "1) >= 0 && ",
		English: "accepts every_days just below the lowest", Japanese: "下限のすぐ下の every_days を受け付ける",
	},
	{
		Need: 4, In: first,
		From:    "given.keep_days >= coalesce(try(given.every_days, null), 1)",
		To:      "given.keep_days >= 1",
		English: "lets a backup expire before the next is made", Japanese: "次のバックアップより先に期限が切れても通す",
	},
	{
		Need: 4, In: first, From: "given.keep_days >= ", To: "given.keep_days > ",
		English: "refuses the shortest keep_days of a schedule", Japanese: "スケジュールの最短の keep_days を拒否する",
	},
	{
		Need: 4, In: first, From: "values(merge({}, var.schedules))", To: "try([values(var.schedules)[0]], [])",
		English: "checks only the first schedule by name", Japanese: "名前順で最初のスケジュールしか調べない",
	},
	{
		Need: 5, In: first, From: "= var.keep_days == null ||", To: "= can(var.keep_days) ||",
		English: "accepts both shapes at once", Japanese: "両方の形を同時に受け付ける",
	},
	{
		Need: 5, In: first, From: "= var.keep_days == null ||", To: "= coalesce(var.keep_days, 7) == 7 ||",
		English: "takes the old default for no value at all", Japanese: "従来の既定値と同じ値を未指定と見なす",
	},
}
