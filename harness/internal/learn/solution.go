package learn

import (
	"maps"
	"os"
	"path"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/safehcl"
)

// Solution is a solved exercise.
type Solution struct {
	exercise kata.Exercise
	files    kata.Files
	// Why is the text of WHY.md.
	Why string
}

// SolutionOf reads an exercise's solution. A students' copy has none.
func SolutionOf(checkout kata.Checkout, exercise kata.Exercise) (Solution, bool) {
	answer := kata.ReadSnapshot(string(checkout), exercise.SolutionDir()).Files
	files := checkout.Starter(exercise).Files
	delete(files, kata.ExampleFile) // the learner's to play with, unless the solution fixes it
	maps.Copy(files, answer)
	why, _ := os.ReadFile(checkout.Path(exercise.SolutionDir() + "/WHY.md")) // the diff stands without it
	return Solution{exercise, files, string(why)}, len(answer) > 0
}

// Diff is the unified diff from the learner's files in tree to the solution.
func (s Solution) Diff(tree string) string {
	theirs := kata.ReadSnapshot(tree, s.exercise.Dir()).Files
	if s.files[kata.ExampleFile] == nil {
		delete(theirs, kata.ExampleFile)
	}
	both := maps.Clone(theirs)
	maps.Copy(both, s.files)
	var diff strings.Builder
	for _, name := range both.Names() {
		shown := path.Join(s.exercise.Dir(), name)
		diff.WriteString(udiff.Unified("a/"+shown, "b/"+shown, asUnix(theirs[name]), asUnix(s.files[name])))
	}
	return diff.String()
}

// asUnix keeps a Windows editor from making every line differ.
func asUnix(content []byte) string {
	return strings.ReplaceAll(string(safehcl.WithoutBOM(content)), "\r\n", "\n")
}
