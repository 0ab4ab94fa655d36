package explain_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/explain"
)

func TestDecodedFiles(t *testing.T) {
	fromYAML := func(content string) files {
		return lamps(``, `yamldecode(file("${path.module}/lamps.yaml"))`).and("lamps.yaml", content)
	}
	fromJSON := func(content string) files {
		return lamps(`locals { raw = file("lamps.json") }`, `jsondecode(local.raw)`).and("lamps.json", content)
	}
	const notRead, malformed = "main.tf:3 unknown module.m.lamps", "main.tf:3 blocked module.m.lamps"
	checkModules(t, []moduleExample{
		{"plain YAML", fromYAML("desk:\n  watts: 1.50\n  model: \"NO\""), nil},
		{
			"YAML with a BOM and CRLF",
			fromYAML("\uFEFFdesk:\r\n  tint: 1\r"),
			[]string{"lamps.yaml:2 dropped module.m.lamps.desk.tint"},
		},
		{
			"what YAML reads differently",
			fromYAML("a:\n  model: NO\nb:\n  model: 1.10\non:\n  model: 2031-04-05"),
			[]string{
				"lamps.yaml:5 converted module.m.lamps.true", "lamps.yaml:2 converted module.m.lamps.a.model",
				"lamps.yaml:4 converted module.m.lamps.b.model", "lamps.yaml:6 converted module.m.lamps.true.model",
			},
		},
		{
			"a changed key under for_each",
			lamps(``, "each.value\nfor_each = yamldecode(file(\"all.yaml\"))").and("all.yaml", "first:\n  off: {}"),
			[]string{"all.yaml:2 converted module.m.lamps.false"},
		},
		{
			"anchors",
			fromYAML("a: &base\n  tint: 1\n  watts: 1\nb:\n  <<: *base\n  watts: 2\nc: *base"),
			[]string{"lamps.yaml:2 dropped module.m.lamps.a.tint"},
		},
		{"a repeated YAML key", fromYAML("a: {}\na: {}"), []string{"lamps.yaml:1 overridden module.m.lamps.a"}},
		{"broken YAML", fromYAML("a: ["), []string{malformed}},
		{"two YAML documents", fromYAML("a: {}\n---\nb: {}"), []string{malformed}},
		{
			"JSON",
			fromJSON("{\"desk\": {\n\"model\": \"${x}\",\n\"watts\": \"x\"}}"),
			[]string{"lamps.json:3 blocked module.m.lamps.desk.watts"},
		},
		{"JSON with a comment", fromJSON("{} // none"), []string{malformed}},
		{"a missing file", lamps(``, `jsondecode(file("absent.json"))`), []string{notRead}},
		{"a string", lamps(``, `yamldecode("{a: {tint: 1}, b: {tint: 2}}")`),
			[]string{"main.tf:3 dropped module.m.lamps.a.tint", "main.tf:3 dropped module.m.lamps.b.tint"}},
		{"beside a called module", files{"main.tf": call("m", "child", ``), "child/lamps.yaml": "desk: {tint: 1}",
			"child/main.tf": call("inner", "../lamps", `lamps = yamldecode(file("${path.module}/lamps.yaml"))`)},
			[]string{"child/lamps.yaml:1 dropped module.m.module.inner.lamps.desk.tint"}},
	})
}

func TestAFileOutsideTheRepositoryIsNotRead(t *testing.T) {
	dir := files{
		"env/main.tf": call("m", "../lamps", `lamps = yamldecode(file("../shared.yaml"))`),
		"shared.yaml": "desk: {tint: 1}",
	}.write(t)
	dropsTint := func() bool {
		report, err := explain.Module(t.Context(), filepath.Join(dir, "env"), explain.Options{})
		require.NoError(t, err)
		return report.Has(explain.Dropped)
	}
	require.NoError(t, os.Mkdir(filepath.Join(dir, "env", ".git"), 0o755))
	assert.False(t, dropsTint())
	require.NoError(t, os.Rename(filepath.Join(dir, "env", ".git"), filepath.Join(dir, ".git")))
	assert.True(t, dropsTint())
}
