//go:build verify

package lessons

import (
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/katatest"
)

func TestVerifyShownResultsOnEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(engine.Version, func(t *testing.T) { katatest.CheckLessons(t, engine, false) })
	}
}

// The last lesson gives these in prose, because they differ from engine to engine.
func TestVerifyWhatTheLessonSaysOfNullGuards(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(engine.Version, func(t *testing.T) {
			givenNull := func(conditions ...string) (name string, crashed bool) {
				module := "variable \"n\" {\ntype = number\n"
				for _, condition := range conditions {
					module += "validation {\ncondition = " + condition + "\nerror_message = \"No.\"\n}\n"
				}
				got := katatest.Apply(t, engine, katatest.Files{"main.tf": []byte(module + "}\n")}, ".", "n = null")
				require.NotEmpty(t, got.Errors)
				return got.Engine, got.Errors[len(got.Errors)-1].Class != outcome.Validation
			}
			name, crashed := givenNull("try(var.n > 2, false)")
			assert.False(t, crashed, "try")

			isTerraform, shortCircuitsFrom := strings.HasPrefix(name, "Terraform"), "1.10"
			if isTerraform {
				shortCircuitsFrom = "1.12"
			}
			isOld := version.Must(version.NewVersion(engine.Version)).LessThan(version.Must(version.NewVersion(shortCircuitsFrom)))
			for _, condition := range []string{"var.n != null && var.n > 2", "!(var.n == null || var.n <= 2)"} {
				_, crashed = givenNull(condition)
				assert.Equal(t, isOld, crashed, condition)
			}

			_, crashed = givenNull("var.n != null", "var.n > 2")
			assert.Equal(t, isTerraform, crashed, "a guard in another block")
		})
	}
}
