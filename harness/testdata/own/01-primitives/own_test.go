// Package own holds specs that a learner might add, which speak in words of their own.
// The tests of package harness run them on the first step's starter.
package own

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

var valid = harness.Inputs(`
	name     = "api"
	replicas = 2
	debug    = false
`)

func TestWrongAnswers(t *testing.T) {
	for _, name := range []string{"first", "second", "third", "logged"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if name == "logged" {
				t.Log("logged before a wrong answer")
			}
			harness.Accepts(t, valid.With(t, `replicas = "3"`), `replicas = 3`)
		})
	}
	t.Error("said by a group")
}

func TestError(t *testing.T) { t.Error("said by t.Error\nin two lines") }

func TestTestify(t *testing.T) { assert.Equal(t, 1, 2, "said by testify") }

func TestPasses(t *testing.T) {
	t.Log("logged by a passing test")
	fmt.Print("    printed without a line break")
}

func TestEnding(t *testing.T) {
	t.Log("logged at the end")
	fmt.Println("printed at the end")
	switch os.Getenv("ENDING") {
	case "exit":
		os.Exit(3)
	case "panic":
		panic("said by a panic")
	}
}
