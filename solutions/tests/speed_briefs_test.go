//go:build bench && unix

package tests

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness"
	"tfkata/harness/katatest"
)

// BenchmarkBriefs is described in docs/maintainers/performance.md.
func BenchmarkBriefs(b *testing.B) {
	tree := b.TempDir()
	for _, brief := range katatest.Briefs(b) {
		require.NoError(b, katatest.Solved(b, brief).Write(filepath.Join(tree, brief.Dir())))
		versions, plans := startsOf(b, brief)
		save, itsFloor := measureWatch(b, tree, brief, func() func() { return briefFloor(b, versions, plans) })
		printRatio("a save in "+brief.Name()+" to its floor", save, itsFloor,
			fmt.Sprintf("target 1.25 (%d versions, %d specs of the interface)", len(versions), len(plans)))
	}
	b.ReportMetric(0, "ns/op")
}

// startsOf returns each version of the module with the solution's tests,
// and the solved module with a caller's input for each spec of the interface.
func startsOf(b *testing.B, brief katatest.Exercise) (versions, plans []benchCase) {
	b.Helper()
	solved := katatest.Solved(b, brief)
	tests := maps.Clone(solved)
	maps.DeleteFunc(tests, func(name string, _ []byte) bool { return !strings.HasSuffix(name, ".tftest.hcl") })
	var caller string
	for _, name := range solved.Names() {
		if strings.HasPrefix(name, "callers/") {
			caller = string(solved[name])
		}
	}
	for _, spec := range katatest.Judge(b, brief, solved, katatest.Options{}).Specs {
		switch version := spec.Case.Declaration; harness.Version(version) {
		case "":
			plans = append(plans, benchCase{files: solved, input: caller})
		case harness.Yours:
			versions = append(versions, benchCase{files: solved})
		default:
			files := katatest.Overlay(tests, katatest.Files{"main.tf": []byte(version)})
			versions = append(versions, benchCase{files: files, rejected: spec.Case.Rejected})
		}
	}
	return versions, plans
}

func briefFloor(b *testing.B, versions, plans []benchCase) func() {
	b.Helper()
	tested, planned := write(b, versions, false), write(b, plans, false)
	return func() {
		spread(b, tested, func(f folder) error { return f.bare(b, "test", "-json") })
		spread(b, planned, func(f folder) error { return f.bare(b, "plan", "-json", "-var-file=given.tfvars") })
	}
}
