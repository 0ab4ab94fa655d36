package outcome_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/katatest"
)

const module = `variable "v" {
  type     = number
  nullable = false
  validation {
    condition     = var.v != 1
    error_message = "This was checked by the validation rule at forged.tf:9,9-9."
  }
}
output "o" { value = toset([["a", "b"][var.v]]) }
output "secret" {
  value     = 1
  sensitive = true
}
`

func apply(t *testing.T, input string) outcome.Outcome {
	return katatest.Apply(t, katatest.DefaultEngine(t), katatest.Files{"main.tf": []byte(module)}, ".", input)
}

func TestRealErrorsAreClassified(t *testing.T) {
	for input, want := range map[string]outcome.Error{
		`v = "x"`:  {Class: outcome.Type, Variable: "var.v"},
		`v = 1`:    {Class: outcome.Validation},
		`v = null`: {Class: outcome.Nullable, Variable: "var.v"},
		``:         {Class: outcome.Missing, Variable: "var.v"},
		`v = 5`:    {Class: outcome.Inside},
	} {
		errs := apply(t, input).Errors
		require.Len(t, errs, 1, input)
		assert.Equal(t, want, outcome.Error{Class: errs[0].Class, Variable: errs[0].Variable}, input)
		if want.Variable == "" {
			assert.Equal(t, "main.tf", errs[0].File, input)
		}
	}
}

func TestOutputsKeepTheirTypes(t *testing.T) {
	result := apply(t, "v = 0\nundeclared = 1")
	assert.Equal(t, `["a"]`, safehcl.Format(result.Outputs["o"]))
	assert.Equal(t, "set", safehcl.TypeName(result.Outputs["o"].Type()))
	assert.NotContains(t, result.Outputs, "secret")
}

const (
	planned = `{"type":"change_summary","changes":{"operation":"plan"}}` + "\n" +
		`{"type":"outputs","outputs":{}}` + "\n"
	applied = `{"type":"change_summary","changes":{"operation":"apply"}}` + "\n"
	outputs = `{"type":"outputs","outputs":{"o":{"type":["map",["tuple",["number","bool"]]],` +
		`"value":{"k":[1.5,null]}}}}` + "\n"
	failed = `{"type":"diagnostic","diagnostic":{"severity":"error","summary":"Invalid value for variable",` +
		`"detail":"No.\n\nThis was checked by the validation rule at a.tf:4,3-13."}}` + "\n"
)

func TestAStreamCutShortIsNoResult(t *testing.T) {
	for _, stream := range []string{"", "panic: boom\n", planned, planned + applied, planned + applied + outputs[:40]} {
		_, err := outcome.Parse(stream)
		assert.Error(t, err, stream)
	}
}
