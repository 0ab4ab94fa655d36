package backup

import (
	"testing"

	"tfkata/harness"
)

func TestYourTestsPassOnYourModule(t *testing.T) {
	t.Parallel()
	harness.TestsPass(t, harness.Yours)
}

func TestYourTestsPassOnAnotherModule(t *testing.T) {
	t.Parallel()
	harness.TestsPass(t, first)
}

func TestYourTestsPassOnAThirdModule(t *testing.T) {
	t.Parallel()
	harness.TestsPass(t, second)
}

func TestYourTestsCatchAVersionThat(t *testing.T) {
	t.Parallel()
	for _, mistake := range mistakes {
		t.Run(mistake.English, func(t *testing.T) {
			t.Parallel()
			harness.TestsCatch(t, mistake)
		})
	}
}
