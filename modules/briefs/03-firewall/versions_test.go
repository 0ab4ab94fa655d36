// Spoiler: this file holds the mistakes that your tests must catch. Finding them is the exercise.

package firewall

import "tfkata/harness"

// rewritten does what the shipped module does. It looks for bad values where the other checks for good ones.
const rewritten harness.Version = `
variable "networks" {
  type     = map(string)
  nullable = false

  validation {
    condition     = alltrue([for block in var.networks : try(cidrsubnet(block, 0, 0) != "", false)])
    error_message = "That is no CIDR block."
  }
}

variable "ingress" {
  type     = list(object({ network = string, ports = list(number) }))
  default  = []
  nullable = false

  validation {
    condition = !anytrue([
      for entry in var.ingress : try(min(entry.ports...) < 1 || max(entry.ports...) > 65535, true)
    ])
    error_message = "Check the ports of ingress."
  }
}

variable "egress" {
  type     = list(object({ network = string, ports = list(number) }))
  default  = []
  nullable = false

  validation {
    condition = !anytrue([
      for entry in var.egress : try(min(entry.ports...) < 1 || max(entry.ports...) > 65535, true)
    ])
    error_message = "Check the ports of egress."
  }
}

locals {
  inbound = flatten([
    for entry in var.ingress : [for port in entry.ports : { cidr = try(var.networks[entry.network], ""), port = port }]
  ])
  outbound = flatten([
    for entry in var.egress : [for port in entry.ports : { cidr = try(var.networks[entry.network], ""), port = port }]
  ])
  public_ports = [for opening in local.inbound : opening.port if opening.cidr == "0.0.0.0/0"]
}

output "allow_in" {
  value = [for opening in local.inbound : "${opening.cidr}:${opening.port}"]

  precondition {
    condition     = !contains(local.inbound[*].cidr, "") && length(setsubtract(local.public_ports, [80, 443])) == 0
    error_message = "Check the networks of ingress."
  }
}

output "allow_out" {
  value = [for opening in local.outbound : "${opening.cidr}:${opening.port}"]

  precondition {
    condition     = !contains(local.outbound[*].cidr, "")
    error_message = "Check the networks of egress."
  }
}
`

var mistakes = []harness.Mistake{
	{
		Need: 1, In: harness.Shipped,
		From: "var.ingress : [for port in rule.ports", To: "var.ingress : [for port in toset(rule.ports)",
		English: "sorts the ports of each ingress rule", Japanese: "ingress の各ルールのポートを並べ替える",
	},
	{
		Need: 1, In: harness.Shipped, From: "var.egress : [for port", To: "reverse(var.egress) : [for port",
		English: "lists the egress rules in another order", Japanese: "egress のルールを違う順序で並べる",
	},
	{
		Need: 2, In: rewritten, From: `!= "", false)`, To: `!= "", true)`,
		English: "takes any text for a CIDR block", Japanese: "どんな文字列も CIDR ブロックと見なす",
	},
	{
		Need: 2, In: harness.Shipped, From: "alltrue([for cidr", To: "anytrue([for cidr",
		English: "is content with one good network", Japanese: "正しいネットワークが 1 つでもあれば通す",
	},
	{
		Need: 3, In: harness.Shipped,
		From:    "var.ingress : length(rule.ports) > 0",
		To:      "var.ingress : rule.ports != []",
		English: "accepts an ingress rule that opens nothing", Japanese: "何も開けない ingress のルールを受け付ける",
	},
	{
		Need: 3, In: harness.Shipped, From: "var.egress : length(rule.ports)", To: "var.egress : length(rule)",
		English: "accepts an egress rule that opens nothing", Japanese: "何も開けない egress のルールを受け付ける",
	},
	{
		Need: 4, In: harness.Shipped, From: "flatten(var.ingress[*].ports)", To: "try(var.ingress[0].ports, [])",
		English:  "checks the ports of only the first ingress rule",
		Japanese: "ingress の最初のルールでしかポートを調べない",
	},
	{
		Need: 4, In: rewritten, From: "var.ingress : try(min(entry.ports...)", To: "var.ingress : try(entry.ports[0]",
		English:  "checks the lower limit for only the first port of each ingress rule",
		Japanese: "ingress の各ルールの最初のポートでしか下限を調べない",
	},
	{
		Need: 4, In: harness.Shipped,
		From: "ingress[*].ports) : port >= 1 && port <= 65535", To: "ingress[*].ports) : port >= 1",
		English: "has no upper limit for ingress ports", Japanese: "ingress のポートに上限がない",
	},
	{
		Need: 4, In: harness.Shipped, From: "egress[*].ports) : port >= 1", To: "egress[*].ports) : can(port >= 1)",
		English: "has no lower limit for egress ports", Japanese: "egress のポートに下限がない",
	},
	{
		Need: 4, In: harness.Shipped,
		From: "egress[*].ports) : port >= 1 && port <= 65535", To: "egress[*].ports) : port >= 1",
		English: "has no upper limit for egress ports", Japanese: "egress のポートに上限がない",
	},
	{
		Need: 4, In: harness.Shipped, From: "ingress[*].ports) : port >= 1", To: "ingress[*].ports) : port > 1",
		English: "refuses the lowest ingress port", Japanese: "ingress の下限のポートを拒否する",
	},
	{
		Need: 4, In: harness.Shipped,
		From: "ingress[*].ports) : port >= 1 && port <=", To: "ingress[*].ports) : port >= 1 && port <",
		English: "refuses the highest ingress port", Japanese: "ingress の上限のポートを拒否する",
	},
	{
		Need: 4, In: harness.Shipped, From: "egress[*].ports) : port >= 1", To: "egress[*].ports) : port > 1",
		English: "refuses the lowest egress port", Japanese: "egress の下限のポートを拒否する",
	},
	{
		Need: 4, In: harness.Shipped,
		From: "egress[*].ports) : port >= 1 && port <=", To: "egress[*].ports) : port >= 1 && port <",
		English: "refuses the highest egress port", Japanese: "egress の上限のポートを拒否する",
	},
	{
		Need: 5, In: harness.Shipped,
		From:    "var.ingress : contains(keys(var.networks), rule.network)",
		To:      "var.ingress : can(contains(keys(var.networks), rule.network))",
		English: "accepts any name in an ingress rule", Japanese: "ingress のルールでどんな名前も受け付ける",
	},
	{
		Need: 5, In: harness.Shipped, From: "var.egress : contains(", To: "var.ingress : contains(",
		English: "checks the names of ingress in place of egress", Japanese: "egress の代わりに ingress の名前を調べる",
	},
	{
		Need: 6, In: harness.Shipped, From: "contains([80, 443], port)])", To: "contains([443], port)])",
		English: "refuses one of the two public ports", Japanese: "公開できる 2 つのポートの片方を拒否する",
	},
	{
		Need: 6, In: rewritten, From: "length(setsubtract(local.public_ports, [80, 443])) == 0",
		To:      "(length(local.public_ports) == 0 || length(setintersection(local.public_ports, [80, 443])) > 0)",
		English: "is content with one good public port", Japanese: "公開してよいポートが 1 つでもあれば通す",
	},
	{
		Need: 6, In: rewritten, From: ` if opening.cidr == "0.0.0.0/0"`, To: "",
		English: "treats every network as public", Japanese: "どのネットワークもインターネット扱いする",
	},
}
