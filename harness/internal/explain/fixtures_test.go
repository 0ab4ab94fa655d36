package explain_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/explain"
	"tfkata/harness/katatest"
)

// files are the sources of a test, by their paths.
type files map[string]string

// calledModules are beside every root module of these tests.
var calledModules = files{
	"lamps/main.tf": `variable "lamps" {
			type = map(object({ watts = optional(number, 40), model = optional(string) }))
		}`,
	"rows/main.tf":  `variable "rows" { type = list(object({ seats = optional(number, 8) })) }`,
	"loose/main.tf": `variable "items" { type = list(any) }`,
	"untyped/main.tf": `variable "lamps" { default = {} }
		module "inner" {
			source = "../lamps"
			lamps  = var.lamps
		}`,
	"typed/main.tf": `variable "lamps" {
			type = map(object({ watts = optional(string), room = optional(string, "hall") }))
		}
		module "inner" {
			source = "../lamps"
			lamps  = var.lamps
		}`,
}

func (f files) asBytes() katatest.Files {
	all := katatest.Files{}
	for name, content := range f {
		all[name] = []byte(content + "\n")
	}
	return all
}

func (f files) write(t testing.TB) string {
	dir := t.TempDir()
	require.NoError(t, calledModules.asBytes().Write(dir))
	require.NoError(t, f.asBytes().Write(dir))
	return dir
}

func (f files) explain(t *testing.T) *explain.Report {
	report, err := explain.Module(t.Context(), f.write(t), explain.Options{})
	require.NoError(t, err)
	return report
}

// call is a module block that begins a line, and has its arguments from the next line on.
func call(name, dir, arguments string) string {
	return fmt.Sprintf("\nmodule %q {\n%s\nsource = \"./%s\"\n}", name, arguments, dir)
}

// lamps is a root module with its declarations on line 1 and its argument on line 3.
func lamps(declarations, value string) files {
	return files{"main.tf": declarations + call("m", "lamps", "lamps = "+value)}
}

func (f files) and(name, content string) files {
	more := maps.Clone(f)
	more[name] = content
	return more
}

// summary returns "file:line kind path" for each finding but the defaults.
func summary(report *explain.Report) (lines []string) {
	for _, f := range report.Findings {
		if f.Kind != explain.Defaulted {
			lines = append(lines, fmt.Sprintf("%s:%d %s %s", f.File, f.Line, f.Kind, f.Path))
		}
	}
	return lines
}

type moduleExample struct {
	name  string
	files files
	want  []string
}

func checkModules(t *testing.T, examples []moduleExample) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			report := e.files.explain(t)
			assert.Equal(t, e.want, summary(report))
			assert.Equal(t, len(e.want) == 0, report.AllClear())
		})
	}
}

func printedJSON(t *testing.T, report *explain.Report) string {
	t.Helper()
	var printed strings.Builder
	require.NoError(t, report.WriteJSON(&printed, false))
	return printed.String()
}
