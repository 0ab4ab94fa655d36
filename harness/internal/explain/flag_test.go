package explain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/safehcl"
)

// flagCases pass the variable on to a list, which tells a collection from the string that spells it.
var flagCases = []flagCase{
	{``, `v=["a"]`, true}, {`default = []`, `v=["a"]`, true}, {`type = string`, `v=null`, true},
	{`type = any`, `v=["a"]`, false}, {`type = any`, `v=null`, false}, {`type = set(number)`, `v=[1 + 1]`, false},
	{`type = any`, `v=plain`, true}, {`type = list(string)`, `v=a,b`, true}, {`type = list(string)`, `v=`, true},
	{`default = []`, `other=1`, true},
}

type flagCase struct {
	declaration, assignment string
	blocked                 bool
}

func (c flagCase) write(t *testing.T) string {
	return files{"main.tf": "variable \"v\" {\n" + c.declaration + "\n}" + call("m", "loose", "items = var.v")}.write(t)
}

func TestVarIsReadByItsType(t *testing.T) {
	for _, c := range flagCases {
		options := explain.Options{Inputs: []explain.Input{{IsAssignment: true, Text: c.assignment}}}
		report, err := explain.Module(t.Context(), c.write(t), options)
		require.NoError(t, err, "%+v", c)
		assert.Equal(t, c.blocked, report.Has(explain.Blocked), "%+v", c)
	}
}

func TestATrialMayBeTextOrAnArgument(t *testing.T) {
	variables := map[string]cty.Value{"none": cty.NullVal(cty.String), "ports": cty.ListVal([]cty.Value{cty.Zero})}
	for want, trial := range map[string]explain.Trial{
		`""`:      {AsText: true},
		`"[1]"`:   {AsText: true, Value: `[1]`},
		`["1"]`:   {AsText: true, Value: `[1]`, Type: `list(string)`},
		`false`:   {Variables: variables, Value: `var.ports == [0]`},
		`true`:    {Variables: variables, Value: `can(var.ports[0] > 1)`},
		`0`:       {Variables: variables, Value: `var.none == null ? 0 : var.none.size`},
		`blocked`: {Variables: variables, Value: `coalesce(var.none, "")`},
	} {
		report, err := explain.Value(t.Context(), trial)
		require.NoError(t, err, want)
		got := "unknown"
		if report.Result != nil {
			got = safehcl.Format(*report.Result)
		} else if report.Has(explain.Blocked) {
			got = "blocked"
		}
		assert.Equal(t, want, got)
	}
}
