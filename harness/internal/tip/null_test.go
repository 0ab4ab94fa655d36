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
		found := tip.NullGuards(kata.Files{"a.tf": []byte("\uFEFF" + withRule(condition))})
		assert.Equal(t, relies, len(found) == 1, condition)
	}
}

func TestNullGuardsAreFoundInEveryModuleFile(t *testing.T) {
	const guard = `var.v != null && var.v > 1`
	found := tip.NullGuards(kata.Files{
		"a.tf.json": []byte(`{"variable": {"v": {"validation": [{"condition": 1},` + "\n" + `{"condition": "${` +
			guard + `}"}]}}}`),
		"pool/b.tf":       []byte(withRule(guard)),
		"broken.tf":       []byte(withRule(guard) + "{"),
		"predictions.hcl": []byte(withRule(guard)),
		"never_null.tf":   []byte("variable \"v\" {\nnullable = false\nvalidation { condition = " + guard + " }\n}"),
	})
	require.Len(t, found, 2)
	assert.Contains(t, found[0].String(), "a.tf.json:2,")
	assert.Contains(t, found[1].String(), "pool/b.tf:3,")
}

func TestARuleThatCrashed(t *testing.T) {
	const onNull = "Operation failed: Error during operation: argument must not be null."
	guarded := variableIn(t, "a.tf", withRule("var.v != null && var.v > 1"))
	nullFirst := message.TipNullFirst.String()
	assert.Equal(t, nullFirst, tip.ForCrash(variableIn(t, "a.tf", withRule("var.v > 1")), 3, onNull))
	assert.Equal(t, message.TipNoShortCircuit.String()+"\n"+nullFirst, tip.ForCrash(guarded, 3, onNull))
	assert.Empty(t, tip.ForCrash(variableIn(t, "a.tf", withRule("var.v > 1")), 4, onNull),
		"the message is not the condition")
	assert.Empty(t, tip.ForCrash(guarded, 3, "Invalid operand: a number is required."))
}

func TestTheNoteNamesEveryGuard(t *testing.T) {
	guarded := []byte(withRule("var.v != null && var.v > 1"))
	note := tip.NullGuardNote("steps/s", kata.Files{"a.tf": guarded, "b.tf": guarded})
	assert.Equal(t, message.NullGuardNote.With("steps/s/a.tf:3, steps/s/b.tf:3"), note)
	assert.Empty(t, tip.NullGuardNote("steps/s", kata.Files{"a.tf": []byte(withRule("var.v > 1"))}))
}
