package tip_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/tip"
)

// A rule below is about a variable of this type, and V stands for that variable.
const (
	rackType = `object({ size = string, slots = number, labels = set(string), notes = optional(map(string), {}), ` +
		`shelves = map(object({ watts = number, disks = optional(list(object({ device = string })), []) })) })`
	// goodRack meets every rule that was meant, and badRack breaks them all.
	goodRack = `{ size = "s", slots = 2, labels = ["a"], notes = { a = "b" }, ` +
		`shelves = { a = { watts = 5, disks = [{ device = "sda" }] } } }`
	badRack = `{ size = "small", slots = 3, labels = [], ` +
		`shelves = { a = { watts = 5 }, b = { watts = 99, disks = [{ device = "xsd" }] } } }`
)

// rack declares a variable with one rule, whose block is on its third line and whose condition is on the fourth.
func rack(name, condition string) string {
	const declaration = "variable %q {\n  type = %s\n  validation {\n    condition = %s\n" +
		"    error_message = \"No.\"\n  }\n}\n"
	return fmt.Sprintf(declaration, name, rackType, strings.ReplaceAll(condition, "V", "var."+name))
}

func eachShelf(test string) string { return "alltrue([for s in values(V.shelves) : " + test + "])" }
func eachDisk(test string) string {
	return "alltrue(flatten([for s in V.shelves : [for d in s.disks : " + test + "]]))"
}

// laxRules accept badRack.
func laxRules() table {
	return table{
		message.TipCan.String(): {
			`can(V.slots <= 2)`, `can(contains(["s", "m"], V.size))`, `can(length(V.labels) > 0)`,
			eachShelf(`can(s.watts >= 1 && s.watts <= 9) && floor(s.watts) == s.watts`),
			eachShelf(`can(s.watts >= 1) && can(s.watts <= 9)`), "can(" + eachDisk(`startswith(d.device, "sd")`) + ")",
		},
		message.TipCompareCollection.With("set", "[]"): {
			`V.labels != []`, `!([] == V.labels)`, `V.labels != toset([])`, `V.labels == null ? false : V.labels != []`,
		},
		message.TipCompareCollection.With("set", `""`): {`V.labels != ""`},
		message.TipCompareCollection.With("map", "{}"): {`V.notes != {}`},
		message.TipCompareTypes.With("number", `"3"`):  {`V.slots != "3"`, `!contains(["3", "4"], V.slots)`},
		message.TipEmptyPasses.String():                {`length(V.labels) >= 0`, `V.labels != null`},
		message.TipAnyTrue.String():                    {`anytrue([for s in values(V.shelves) : s.watts <= 9])`},
		message.TipFilter.String():                     {`alltrue([for s in V.shelves : true if s.watts <= 9])`},
		message.TipConstantPair.With("||"): {
			eachShelf(`s.watts >= 1 || s.watts <= 9`), eachShelf(`(1 <= s.watts) || (s.watts <= 9)`),
			`V.size != "small" || V.size != "large"`,
		},
		message.TipAnchors.String(): {
			`can(regex("s|m", V.size))`, `can(regex("^s|m$", V.size))`, `can(regex("^(s|m)", V.size))`,
			eachDisk(`can(regex("sd", d.device))`),
		},
		message.TipNoAttribute.With("s", "watt"): {eachShelf(`try(s.watt <= 9, true)`)},
		"":                                       {`V.slots <= 3`, `can(V.slots > 0) && V.slots <= 3`},
	}
}

// strictRules crash on goodRack, and block it inside a try.
func strictRules() table {
	return table{
		message.TipChainedComparison.String(): {eachShelf(`1 <= s.watts <= 9`), `(1 <= V.slots) <= 9`},
		message.TipFlatten.With("alltrue"): {
			`alltrue([for s in V.shelves : [for d in s.disks : startswith(d.device, "sd")]])`,
		},
		message.TipSpelling.With("len", "length"):         {`len(V.labels) > 0`},
		message.TipMembership.String():                    {`contains(V.size, ["s", "m"])`, `V.size == ["s", "m"]`},
		message.TipCompareCollection.With("set", `["a"]`): {`V.labels == ["a"]`},
		message.TipCompareTypes.With("number", `"1"`):     {`contains(["1", "2"], V.slots)`},
		message.TipConstantPair.With("&&"): {
			`V.size == "s" && V.size == "m"`, `V.slots < 1 && V.slots > 9`,
		},
		message.TipContainsString.String():                  {eachDisk(`contains(d.device, "sd")`)},
		message.TipArgumentOrder.With(`startswith(x, "a")`): {eachDisk(`startswith("sd", d.device)`)},
		message.TipArgumentOrder.With(`regex("a", x)`):      {eachDisk(`can(regex(d.device, "^sd"))`)},
		message.TipRegexFails.String():                      {eachDisk(`regex("^sd", d.device)`)},
		message.TipNoAttribute.With("d", "name"):            {eachDisk(`startswith(d.name, "sd")`)},
		message.TipNoAttribute.With("s", "device"):          {eachShelf(`startswith(s.device, "sd")`)},
		message.TipNoAttribute.With("s", "watts"):           {`alltrue([for s in keys(V.shelves) : s.watts <= 9])`},
		message.TipEachElement.With("s.disks", "device"):    {eachShelf(`startswith(s.disks.device, "sd")`)},
		message.TipAnyCollection.String(): {
			`alltrue([for watts in V.shelves[*].watts : watts <= 9])`,
			eachShelf(`alltrue([for d in values(s.disks) : d.device != ""])`),
		},
		message.TipOneResult.String(): {
			`try([for s in V.shelves : s.watts <= 9], false)`, `try(flatten([V.slots > 1]), false)`,
		},
		"": {`V.slots < 2`},
	}
}

// rightRules accept goodRack and block badRack, though they look like the mistakes.
var rightRules = []string{
	`contains(["s", "m"], V.size)`, `V.size == "s" || V.size == "m"`, `V.size != "small" && V.size != "large"`,
	`can(regex("^(s|m)$", V.size))`, `can(regex("^s$|^m$", V.size))`, `!can(regex("all", V.size))`,
	`can(index(["s", "m"], V.size) >= 0)`, `can({ s = 1, m = 2 }[V.size] > 0)`,
	`anytrue([for size in ["s", "m"] : size == V.size])`, `anytrue([for label in V.labels : true])`,
	`length(V.labels) > 0`, `[for label in V.labels : label] != []`, `can(tolist(V.labels)[0] != "")`,
	`can(regex(V.size, lower("SM")))`,
	`V.slots < 3 || V.slots > 3`, `can(V.slots > 0) ? V.slots <= 2 : false`,
	`can(V.slots >= 1 && V.slots <= 2) && V.slots >= 1 && V.slots <= 2`,
	eachShelf(`try(s.watts >= 1 && s.watts <= 9, false)`),
	`!anytrue([for s in V.shelves : s.watts < 1 || s.watts > 9])`,
	`[for s in V.shelves : true if s.watts > 9] == []`,
	`alltrue([for name, s in V.shelves : V.shelves[name].watts <= 9])`,
	`alltrue([for s in V.shelves : alltrue([for s in s.disks : startswith(s.device, "sd")])])`,
	`alltrue([for watts in values(V.shelves)[*].watts : watts <= 9])`,
	eachDisk(`can(regex("^sd", d.device))`), eachDisk(`can(regex("^sd", d.device) != "")`),
}

func TestARuleThatLoadsButIsWrong(t *testing.T) {
	for _, language := range []string{"en", "ja"} {
		t.Setenv("KATA_LANG", language)
		for _, m := range laxRules().in("a.tf", "@") {
			where, advice := tip.ForLaxRule(variableIn(t, m.name, "\uFEFF"+rack("v", m.src)), "")
			assert.Equal(t, m.tip, advice, m.src)
			assert.Equal(t, 4, where.Start.Line, m.src)
		}
		for _, m := range strictRules().in("a.tf", "@") {
			line, advice := tip.ForStrictRule(variableIn(t, m.name, rack("v", m.src)), 3)
			assert.Equal(t, m.tip, advice, m.src)
			assert.Equal(t, 4, line, m.src)
		}
	}
}

func TestARuleInJSONGetsTheSameTip(t *testing.T) {
	const file = `{"variable": {"v": {"type": %q, "validation": {"condition": %s}}}}`
	for _, m := range laxRules().in("a.tf.json", "${@}") {
		src := fmt.Sprintf(file, rackType, strconv.Quote(strings.ReplaceAll(m.src, "V", "var.v")))
		_, advice := tip.ForLaxRule(variableIn(t, m.name, src), "")
		assert.Equal(t, m.tip, advice, src)
	}
}

func TestARightRuleGetsNoTipWhateverHasFailed(t *testing.T) {
	for _, condition := range rightRules {
		variable := variableIn(t, "a.tf", rack("v", condition))
		_, advice := tip.ForLaxRule(variable, "")
		_, strict := tip.ForStrictRule(variable, 3)
		assert.Empty(t, advice+strict+tip.ForCrash(variable, 4, "failed"), condition)
	}
}

func TestOnlyARuleThatIsPlainlyMeantIsPointedAt(t *testing.T) {
	variable := variableIn(t, "a.tf", `variable "v" {
  validation { condition = var.v.size != "" }
  validation { condition = var.v["slots"] > 0 }
  validation { condition = var.v.slots < 9 }
  validation { condition = var.v.watts > 0 }
  validation { condition = can(var.v.watts < 9) }
}`)
	for about, line := range map[string]int{"size": 2, "slots": 0, "watts": 6, "watt": 0, "labels": 0} {
		where, _ := tip.ForLaxRule(variable, about)
		assert.Equal(t, line, where.Start.Line, about)
	}
}

func TestOnlyTheStartersDefaultSendsTheLearnerToTheType(t *testing.T) {
	problem := safehcl.Problem{File: "a.tf", Line: 3, Reason: "Invalid default value for variable: ..."}
	starter := []byte("variable \"v\" {\n  default = {}\n}\nvariable \"w\" {}")
	for _, c := range []struct {
		name, fallback string
		line           int
	}{{"v", "{ }", 2}, {"v", "{ a = 1 }", 3}, {"w", "{}", 3}, {"w", "var.x", 3}} {
		src := fmt.Appendf(nil, "variable %q {\n  type = list(string)\n  default = %s\n}", c.name, c.fallback)
		line, advice := tip.ForLoadError(problem, src, starter)
		assert.Equal(t, c.line, line, c)
		assert.Equal(t, c.line == 2, advice == message.TipGivenDefault.With("{}"), c)
	}
}

func TestARuleThatTheEngineRefusesWithoutAnyInput(t *testing.T) {
	for _, c := range []struct {
		condition, reason, tip string
		line                   int
	}{
		{
			`var.size != ""`, "Invalid variable validation condition", message.TipAttributeAsVariable.With("size", "v"),
			4,
		},
		{`V.labels == []`, "Invalid value for variable: No.", message.TipCompareCollection.With("set", "[]"), 3},
		{`try(upper(V.labels) == "", false)`, "Invalid value for variable: No.", message.TipBlocksAll.String(), 3},
		{`V.slots > 1`, "Missing required argument", "", 3},
	} {
		problem := safehcl.Problem{File: "a.tf", Line: c.line, Reason: c.reason}
		_, advice := tip.ForLoadError(problem, []byte(rack("v", c.condition)), nil)
		assert.Equal(t, c.tip, advice, c.condition)
		problem.File = "child/a.tf"
		_, advice = tip.ForLoadError(problem, []byte(rack("v", c.condition)), nil)
		assert.NotEqual(t, message.TipBlocksAll.String(), advice, "a child's rule may be right, and its caller wrong")
	}
}
