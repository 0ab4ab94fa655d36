package tip_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/tip"
)

// mistake is a file with one mistake, and the tip that it earns.
type mistake struct{ name, src, tip string }

// line is where the file fails to parse, or else the line that is marked with a comment "#!".
func (m mistake) line() int {
	_, err := safehcl.Parse(m.name, []byte(m.src), kata.MaxFileBytes)
	if problem, ok := errors.AsType[*safehcl.Problem](err); ok {
		return problem.Line
	}
	before, _, _ := strings.Cut(m.src, "#!")
	return 1 + strings.Count(before, "\n")
}

// table maps a tip to the pieces of source that earn it.
type table map[string][]string

// in puts every piece in the place of the @ in a file.
func (pieces table) in(name, file string) []mistake {
	var mistakes []mistake
	for tip, sources := range pieces {
		for _, src := range sources {
			mistakes = append(mistakes, mistake{name, strings.Replace(file, "@", src, 1), tip})
		}
	}
	return mistakes
}

func allMistakes() []mistake {
	const next = "\nvariable \"w\" {\n  default = 1\n}\n"
	return slices.Concat(
		types().in("a.tf", "variable \"v\" {\n  type = @ #!\n  description = \"It's (a) [test].\"\n}"+next),
		attributeTypes().in("a.tf", "variable \"v\" {\n  type = object({\n    id = string\n    @ #!\n  })\n}"+next),
		arguments().in("a.tf", "variable \"v\" {\n  @ #!\n}"+next),
		conditions().in("a.tf", "variable \"v\" {\n  type = number\n  validation {\n    condition = @ #!\n"+
			"    error_message = \"No.\"\n  }\n}"+next),
		wholeFiles().in("a.tf", "@"+next),
		values().in("a.tfvars", "w = 1\n@ #!\n"),
		jsonVariables().in("a.tf.json", `{"variable": {"v": @}}`),
	)
}

func TestEveryMistakeGetsItsTip(t *testing.T) {
	for _, language := range []string{"en", "ja"} {
		t.Setenv("KATA_LANG", language)
		for _, m := range allMistakes() {
			assert.Equal(t, m.tip, tip.ForFile(m.name, []byte(m.src), m.line()), m.src)
			saved := "\uFEFF" + strings.ReplaceAll(m.src, "\n", "\r\n")
			assert.Equal(t, m.tip, tip.ForFile(m.name, []byte(saved), m.line()), "with a BOM and CRLF: %s", m.src)
		}
	}
}

// sound uses what looks like the mistakes, and is right.
const sound = `# It's a comment; with (brackets and 、
variable "v" {
  type = object({
    list = list(string), set = set(number)
    map : map(object({ optional = optional(bool, true) }))
    pair = tuple([
      string,
      number,
    ])
    tags = optional(map(string), { a = "x y", "b" : "it's" })
  })
  default  = null
  nullable = true
  validation {
    condition = (
      var.v == null ? true :
      alltrue([for k, x in var.v.map : x.optional && !(length(k) >= 2) if k != "a"])
      || can(regex("^\\d+ and [a-z]$", "${var.v.pair[0]}"))
    )
    error_message = <<-E
      Say 'no' (or not; 「はい」
    E
  }
}
variable "w" { type = list }
locals {
  by_name = { for x in [1, 2.5, -3] : "n${x}" => x * 2 if x > 1 }
  objects = [{ a = 1 }, { a = 2 }]
  sizes   = [for x in var.w : x.size]
}
output "o" {
  value = var.w[0] == 1 ? [1, 2] : []
}
`

func TestSoundCodeGetsNoTip(t *testing.T) {
	lines := strings.Split(sound, "\n")
	for i := range lines {
		assert.Empty(t, tip.ForFile("a.tf", []byte(sound), i+1), lines[i])
		if strings.TrimSpace(lines[i]) == "E" {
			continue // the heredoc would lose its end
		}
		// An error that no tip knows must not make the sound code before it look wrong.
		broken := strings.Join(slices.Concat(lines[:i], []string{lines[i] + " @"}, lines[i+1:]), "\n")
		assert.Empty(t, tip.ForFile("a.tf", []byte(broken), i+1), "%s @", lines[i])
	}
}

func TestATipIsAboutTheErrorThatIsShown(t *testing.T) {
	src := []byte("variable \"v\" {\n  type = object({\n    a = int\n    b = string\n    c = Bool\n  })\n}")
	assert.Equal(t, message.TipOneNumberType.String(), tip.ForFile("a.tf", src, 3))
	assert.Empty(t, tip.ForFile("a.tf", src, 4))
	assert.Equal(t, message.TipSpelling.With("Bool", "bool"), tip.ForFile("a.tf", src, 5))
}

func TestAFileThatWasSavedWronglyGetsNoTip(t *testing.T) {
	for _, src := range []string{
		"\xff\xfea\x00(\x00", "a = (\rb = 'c'\r", "<<<<<<< HEAD\na = (\n", "a = (\"\x8c\x5e\"",
		strings.Repeat("(", kata.MaxFileBytes+1),
	} {
		assert.Empty(t, tip.ForFile("a.tf", []byte(src), 1))
	}
	assert.Empty(t, tip.ForFile("a.yaml", []byte("a: 'b'"), 1))
}

func TestATypeThatMeansSomethingElse(t *testing.T) {
	for constraint, want := range map[string]string{
		"list":             message.TipBareCollection.With("list"),
		"map":              message.TipBareCollection.With("map"),
		"list(object({}))": message.TipEmptyObject.String(),
		"list(any)":        "",
		"map(string)":      "",
	} {
		for name, src := range map[string]string{
			"d/a.tf": `variable "v" { type = @ }`, "d/a.tf.json": `{"variable": {"v": {"type": "@"}}}`,
		} {
			assert.Equal(t, want, tip.ForVariable(variableIn(t, name, strings.Replace(src, "@", constraint, 1))),
				constraint)
		}
	}
}

func TestANameThatLooksMeantForAnother(t *testing.T) {
	for _, written := range []string{"Replicas", "replica", "repilcas", "ｒｅｐｌｉｃａｓ"} {
		assert.Equal(t, message.TipNameSpelling.With(written, "replicas"),
			tip.ForName("replicas", []string{"name", written}))
	}
	assert.Empty(t, tip.ForName("replicas", []string{"name", "region"}))
}

func TestAWideSpaceInYAMLThatParses(t *testing.T) {
	t.Setenv("KATA_LANG", "en")
	tipOn := func(line string) string {
		src := "\uFEFFa:\r\n" + strings.ReplaceAll(line, "_", "\u3000") + "\r\n"
		return tip.ForYAML(kata.Files{"a.tf": []byte("\u3000"), "d/b.yaml": []byte(src)})
	}
	for _, line := range []string{
		"_b: 1", "  _b: 1", "  b:_1", "  b: _1", "  b_: 1", "  -_1", "  b: 1_", "  b: 1_# note",
	} {
		assert.Contains(t, tipOn(line), "d/b.yaml:2: There is a full-width space", line)
	}
	for _, line := range []string{"  b: 本番_環境", `  b: "_"`, "  b: 1 # _メモ_", "  b:\t1"} {
		assert.Empty(t, tipOn(line), line)
	}
}
