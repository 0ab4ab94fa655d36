package tip_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/tip"
	"tfkata/harness/katatest/fuzzseed"
)

// FuzzParse checks that no source makes a tip panic, since that would end a spec, or puts a control character into it.
func FuzzParse(f *testing.F) {
	const json = `{"variable": {"v": {"type": "list(string)", ` +
		`"validation": {"condition": "${var.v != null && var.v > 1}"}}}}`
	rules := rack("v", eachDisk(`can(regex("^a", d.device)) && (s.watts > 1 || s.watts < 0) && V.labels != toset([])`))
	guard := withRule("var.v == null || var.v[0] > 1")
	for i, src := range fuzzseed.From(sound, rules, guard, json, `a = { b = [1, "x", null] }`, `{ a = [True] }`) {
		f.Add(src, i%(2+strings.Count(src, "\n")))
	}
	f.Add(`{"variable": {"v": {"typ\u001b": "string"}}}`, 1)
	control := regexp.MustCompile(`[\x00-\x09\x0b-\x1f]`)
	f.Fuzz(func(t *testing.T, src string, line int) {
		name := "a.tf"
		if strings.HasPrefix(src, `{"`) {
			name = "a.tf.json"
		}
		files := kata.Files{name: []byte(src)}
		problem := safehcl.Problem{File: name, Line: line, Reason: "Invalid default value for variable"}
		_, tips := tip.ForLoadError(problem, files[name], []byte(`variable "v" { default = null }`))
		for _, variable := range variablesIn(name, src) {
			_, lax := tip.ForLaxRule(variable, "")
			tips += lax + tip.ForCrash(variable, line+2, "is null") + tip.ForVariable(variable)
		}
		if line == 1 {
			tips += tip.NeedsOf("", files).String()
			tips += tip.ForFile("a.tfvars", files[name], line) + tip.ForAnswer(src, cty.Map(cty.List(cty.Bool)))
		}
		require.NotRegexp(t, control, tips)
	})
}

func variablesIn(name, src string) []*config.Block {
	file, err := safehcl.Parse(name, []byte(src), kata.MaxFileBytes)
	if err != nil {
		return nil
	}
	variables, _ := config.Blocks(file, config.Variable)
	return variables
}
