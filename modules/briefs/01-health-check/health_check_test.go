package healthcheck

import (
	"testing"

	"tfkata/harness"
)

func TestYourTestsPassOnTheModule(t *testing.T) {
	t.Parallel()
	harness.TestsPass(t, harness.Shipped)
}

func TestYourTestsPassOnARewrite(t *testing.T) {
	t.Parallel()
	harness.TestsPass(t, rewritten)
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
