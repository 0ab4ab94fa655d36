package judge

import (
	"slices"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"

	"tfkata/harness/internal/judge/outcome"
)

// InputFile is the var file of a case. No file of the learner's begins with a dot, so none is in its way.
const InputFile = ".given.tfvars"

func applyArgs(options *terraform.Options) []string {
	return terraform.FormatArgs(options, "apply", "-json", "-input=false", "-auto-approve")
}

// Apply starts the engine once for one case. What the engine holds against the
// module or its input is in the outcome. The error is a [*NoAnswer].
func Apply(t *testing.T, options *terraform.Options) (outcome.Outcome, error) {
	printed := Start(t, options, applyArgs(options)...)
	result, err := outcome.Parse(printed.Stdout)
	if err != nil {
		return result, &NoAnswer{printed.Stderr + "\n" + err.Error()}
	}
	return result, printed.cutShort(result)
}

// cutShort gives a [*NoAnswer] where result, though it could be read, is not the engine's whole answer.
func (p Printed) cutShort(result outcome.Outcome) error {
	if p.ExitCode != 0 && p.ExitCode != 1 {
		return &NoAnswer{p.Stderr} // killed or crashed, perhaps between two errors
	}
	if i := slices.IndexFunc(result.Errors, func(err outcome.Error) bool { return err.File == "" && err.Class == outcome.Inside }); i >= 0 {
		return &NoAnswer{result.Errors[i].Text + "\n" + p.Stderr}
	}
	return nil
}
