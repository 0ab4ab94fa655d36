package allowlist

import (
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest/fuzzseed"
)

// FuzzParse runs on a disk where every path leads to a module, so only the allow-list keeps a call in bounds.
func FuzzParse(f *testing.F) {
	const rest = "variable \"v\" {\n  sensitive = false\n}\nterraform { required_version = \"1\" }\nlocals { a = 1 }"
	shared, incident := call("../../modules/shared"), call("../../modules/incidents/01-x")
	for _, src := range fuzzseed.From(call("./c")+rest, shared, incident) {
		f.Add("a.tf", src)
	}
	const json = `{"module": {"m": {"source": "./c", "count": 1}}, ` +
		`"output": {"o": [{"value": "${f(1)}"}]}, "terraform": {}, "locals": {"a": null}}`
	for _, src := range fuzzseed.From(json) {
		f.Add("a.tf.json", src)
	}
	f.Fuzz(func(t *testing.T, name, src string) {
		module, err := checkIn("steps/s", files{"c/b.tf": "", path.Base(name): src})
		if err != nil {
			require.Regexp(t, "^(steps/s|modules/busy)/", err.Error(), "the error names no file")
			return
		}
		for dir := range module.Folders {
			isShared := strings.HasPrefix(dir, "modules/") && !strings.HasPrefix(dir, "modules/incidents/01-")
			require.True(t, module.Owns(dir) || isShared, dir)
		}
	})
}
