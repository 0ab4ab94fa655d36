package lessons

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

// checkArrivalFromTheShell checks a row of a type, an input and a result, once by -var and once by TF_VAR_.
func checkArrivalFromTheShell(t *testing.T, engine katatest.Engine, row katatest.Row) error {
	t.Helper()
	constraint, input, shown := strings.Join(row[0], ""), strings.Join(row[1], ""), strings.Join(row[2], "")
	if constraint != "" {
		constraint = "type = " + constraint
	}
	module := "variable \"v\" {\n" + constraint + "\ndefault = null\n}\n"
	want := "<value for var.v>" // the engine's name for an input that it cannot parse
	if shown != "error" {
		module += "output \"same\" { value = jsonencode(var.v) == jsonencode(" + shown + ") }\n"
		want = "same = true"
	}
	for _, given := range []string{"-var=v=" + input, "TF_VAR_v=" + input} {
		printed, err := run(t, engine, map[string]string{"main.tf": module}, "apply", "-auto-approve", given)
		if !strings.Contains(printed, want) || (err != nil) != (shown == "error") {
			return fmt.Errorf("the page says %s, but with %s the engine prints\n%s", shown, given, printed)
		}
	}
	return nil
}

func TestAFalseResultFromTheShellIsNoticed(t *testing.T) {
	t.Parallel()
	for name, row := range map[string]katatest.Row{
		"read as a file": {{`string`}, {`1.10`}, {`"1.1"`}},
		"parsed untyped": {nil, {`[1]`}, {`[1]`}},
		"no error":       {{`any`}, {`[1]`}, {`error`}},
	} {
		assert.Error(t, checkArrivalFromTheShell(t, katatest.DefaultEngine(t), row), name)
	}
}
