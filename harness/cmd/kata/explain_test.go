package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func TestTheCommandOfEveryWrongPredictionRuns(t *testing.T) {
	t.Parallel()
	printed := regexp.MustCompile(`(?:echo '([^']*)' \| )?go tool kata explain (.*)\n`)
	flag := regexp.MustCompile(`(--[a-z]+)[ =]('[^']*'|-)`)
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
				parts := printed.FindStringSubmatch(spec.Message)
				require.NotNil(t, parts, spec.Message)
				command, piped, flags := parts[0], parts[1], parts[2]
				require.Contains(t, command, spec.Case.Input)
				assert.NotContains(t, flags, `"`, "Windows PowerShell 5.1 would strip these quotes")
				cmd := exec.Command(katatest.Command(t), "explain")
				cmd.Stdin = strings.NewReader(piped + "\r\n")
				for _, part := range flag.FindAllStringSubmatch(flags, -1) {
					cmd.Args = append(cmd.Args, part[1]+"="+strings.Trim(part[2], "'"))
				}
				out, err := cmd.CombinedOutput()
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
