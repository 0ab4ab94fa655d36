package allowlist

import (
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest/fuzzseed"
)

func FuzzParse(f *testing.F) {
	for _, src := range fuzzseed.From(call("./c") +
		"variable \"v\" {\n  sensitive = false\n}\nterraform {\n  required_version = \"1\"\n}\nlocals { a = 1 }") {
		f.Add("a.tf", src)
	}
	for _, src := range fuzzseed.From(`{"module": {"m": {"source": "./c", "count": 1}}, ` +
		`"output": {"o": [{"value": "${f(1)}"}]}, "terraform": {}, "locals": {"a": null}}`) {
		f.Add("a.tf.json", src)
	}
	f.Fuzz(func(t *testing.T, name, src string) {
		module, err := check(files{"c/b.tf": "", path.Base(name): src})
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "steps/s/"), "the error %q names no file", err)
			return
		}
		for dir := range module.Folders {
			require.True(t, module.Owns(dir) || dir == "modules/shared", dir)
		}
	})
}
