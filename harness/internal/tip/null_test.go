package tip_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/tip"
)

// withRule declares var.v with the condition on line 3.
func withRule(condition string) string {
	return "variable \"v\" {\n  validation {\n    condition = " + condition + "\n    error_message = \"No.\"\n  }\n}\n"
}

// variableIn gives the first variable of a file.
func variableIn(t *testing.T, name, src string) *config.Block {
	variables := variablesIn(name, src)
	require.NotEmpty(t, variables, src)
	return variables[0]
}

// guards says of each condition whether it needs an engine that skips an operand when var.v is null.
var guards = map[string]bool{
	`var.v != null && var.v > 1`:                          true,
	`var.v == null || var.v > 1`:                          true,
	`null != var.v && (var.v) > 1`:                        true,
	`var.v > 1 && var.v != null`:                          true,
	`!(var.v == null) && length(var.v) > 1`:               true,
	`(var.v != null && true) && var.v.port == 1`:          true,
	`var.v == null || (var.v >= 1 && var.v <= 9)`:         true,
	`var.v == null || contains(["a"], var.v)`:             true,
	`var.v != null && alltrue([for x in var.v : x > 1])`:  true,
	`alltrue([for x in [var.v] : x != null && x[0] > 1])`: true,
	`can(floor(var.v)) && var.v >= 1024`:                  true,
	`can(var.v.a) && var.v.b > 1`:                         true,
	`!can(var.v + 0) || var.v >= 1024`:                    true,
	`try(var.v > 0, false) && var.v < 9`:                  true,
	`try(length(var.v), 0) > 0 && var.v[0] == 1`:          true,
	`coalesce(var.v, 0) > 0 && var.v < 9`:                 true,
	`length(compact([var.v])) > 0 && length(var.v) < 9`:   true,
	`(var.v == null ? false : var.v > 0) && var.v < 9`:    true,
	`var.v == "a" && length(var.v) < 9`:                   true,
	`var.v == "" || length(var.v) > 1`:                    false,
	`var.v >= 1 && floor(var.v) == var.v`:                 false,
	`can(var.v) && var.v > 1`:                             false,
	`can(floor(var.v)) || var.v > 1`:                      false,
	`try(var.v > 0, true) && var.v < 9`:                   false,
	`var.v > 1 && var.v < 9`:                              false,
	`can(floor(var.v)) ? var.v > 1 && var.v < 9 : false`:  false,
	`var.v == null ? false : var.v > 1 && var.v < 9`:      false,
	`var.v == null ? true : var.v != null && var.v > 1`:   false,
	`var.v != null && (var.v != null ? var.v > 1 : true)`: false,
	`try(var.v != null && var.v > 1, false)`:              false,
	`var.v != null && can(regex("a", var.v))`:             false,
	`var.v != null && var.v != ""`:                        false,
	`var.v != null && coalesce(var.v, 0) > 1`:             false,
	`var.v == null && var.v > 1`:                          false,
	`var.v > 1`:                                           false,
}

func TestNullGuards(t *testing.T) {
	for condition, relies := range guards {
		found := tip.NeedsOf("", kata.Files{"a.tf": []byte("\uFEFF" + withRule(condition))})
		assert.Equal(t, relies, len(found) == 1, condition)
	}
}

func TestNullGuardsAreFoundInEveryModuleFile(t *testing.T) {
	const guard = `var.v != null && var.v > 1`
	found := tip.NeedsOf("", kata.Files{
		"a.tf.json": []byte(`{"variable": {"v": {"validation": [{"condition": 1},` + "\n" + `{"condition": "${` +
			guard + `}"}]}}}`),
		"pool/b.tf":       []byte(withRule(guard)),
		"broken.tf":       []byte(withRule(guard) + "{"),
		"predictions.hcl": []byte(withRule(guard)),
		"never_null.tf":   []byte("variable \"v\" {\nnullable = false\nvalidation { condition = " + guard + " }\n}"),
	})
	require.Len(t, found, 2)
	assert.Contains(t, found[0].Where.String(), "a.tf.json:2,")
	assert.Contains(t, found[1].Where.String(), "pool/b.tf:3,")
}

func TestARuleThatCrashed(t *testing.T) {
	const onNull = "Operation failed: Error during operation: argument must not be null."
	guarded := variableIn(t, "a.tf", withRule("var.v != null && var.v > 1"))
	nullFirst := message.TipNullFirst.String()
	assert.Equal(t, nullFirst, tip.ForCrash(variableIn(t, "a.tf", withRule("var.v > 1")), 3, onNull))
	assert.Equal(t, nullFirst, tip.ForCrash(guarded, 3, onNull))
	assert.Empty(t, tip.ForCrash(variableIn(t, "a.tf", withRule("var.v > 1")), 4, onNull),
		"the message is not the condition")
	assert.Empty(t, tip.ForCrash(guarded, 3, "Invalid operand: a number is required."))
}

// An old engine's error in the guarded operand goes to try(), whose fallback may not be what the guard gives.
func TestANullGuardInsideTry(t *testing.T) {
	for condition, relies := range map[string]bool{
		`try(var.v == null || var.v > 1, false)`:    true,
		`try(var.v == null || var.v > 1, true)`:     false,
		`try(!(var.v == null || var.v > 1), false)`: false,
	} {
		assert.Equal(t, relies, len(tip.NeedsOf("", kata.Files{"a.tf": []byte(withRule(condition))})) == 1, condition)
	}
}
