package main

import (
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func TestTheCommandOfEveryWrongPredictionRuns(t *testing.T) {
	t.Parallel()
	printed := regexp.MustCompile(`go tool kata explain( --[a-z]+[ =]'[^']*')+ *\n`)
	flag := regexp.MustCompile(`(--[a-z]+)([ =])'([^']*)'`)
	for _, step := range katatest.Steps(t) {
		t.Run(string(step), func(t *testing.T) {
			// Without a module, only the predictions start an engine.
			guesses := regexp.MustCompile(`(?m)= *todo\b`).
				ReplaceAll(katatest.Starter(t, step)["predictions.hcl"], []byte(`= "surely wrong"`))
			asked := 0
			result := katatest.Judge(t, step, katatest.Files{"predictions.hcl": guesses}, katatest.Options{})
			for _, spec := range result.Specs {
				if spec.Case.Prediction == "" {
					continue
				}
				asked++
				command := printed.FindString(spec.Message)
				require.Contains(t, command, spec.Case.Input, spec.Message)
				args := []string{"explain"}
				for _, part := range flag.FindAllStringSubmatch(command, -1) {
					if part[2] == "=" {
						args = append(args, part[1]+"="+part[3])
					} else {
						args = append(args, part[1], part[3])
					}
				}
				out, err := exec.Command(katatest.Command(t), args...).CombinedOutput()
				if err == nil {
					assert.Contains(t, string(out), "What arrives: ", command)
				} else {
					assert.EqualError(t, err, "exit status 1", command)
					assert.Contains(t, string(out), "  blocked  ", command)
				}
			}
			assert.GreaterOrEqual(t, asked, 3)
		})
	}
}
