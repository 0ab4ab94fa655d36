// Package solution compares a learner's files with a step's solution.
package solution

import (
	"maps"
	"os"
	"path"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"tfkata/harness/internal/guard"
	"tfkata/harness/internal/layout"
	"tfkata/harness/internal/learner"
)

// Solution is a solved step.
type Solution struct {
	step  layout.Step
	files learner.Files
	// Why is the text of WHY.md.
	Why string
}

// Of reads a step's solution. A students' copy has none.
func Of(kata layout.Kata, step layout.Step) (Solution, bool) {
	answer := learner.Read(string(kata), step.SolutionDir()).Files
	files := learner.Read(string(kata), step.StarterDir()).Files
	delete(files, learner.Example) // the learner's to play with, unless the solution mends it
	maps.Copy(files, answer)
	why, _ := os.ReadFile(kata.Path(step.SolutionDir() + "/WHY.md")) // the diff stands without it
	return Solution{step, files, string(why)}, len(answer) > 0
}

// Diff is the unified diff from the learner's files in tree to the solution.
func (s Solution) Diff(tree string) string {
	theirs := learner.Read(tree, s.step.Dir()).Files
	if s.files[learner.Example] == nil {
		delete(theirs, learner.Example)
	}
	both := maps.Clone(theirs)
	maps.Copy(both, s.files)
	var diff strings.Builder
	for _, name := range both.Names() {
		shown := path.Join(s.step.Dir(), name)
		diff.WriteString(udiff.Unified("a/"+shown, "b/"+shown, asUnix(theirs[name]), asUnix(s.files[name])))
	}
	return diff.String()
}

// asUnix keeps a Windows editor from making every line differ.
func asUnix(content []byte) string {
	return strings.ReplaceAll(string(guard.WithoutBOM(content)), "\r\n", "\n")
}
