// Package export makes what an instructor hands out. It works from a list of
// what to take, so that nothing else that lies in a checkout can leak.
package export

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/teach/pristine"
)

// manifestFile lists the files of a students' copy, so that [Update] can tell which ones a student has edited.
const manifestFile = "harness/testdata/copy-files.txt"

// What students get, besides the starters and the pages under docs/.
var (
	singleFiles = []string{
		"go.mod", "go.sum", "Makefile", "LICENSE", "README.md", "README.ja.md", "CHANGELOG.md",
		".gitignore", ".gitattributes", ".golangci.yml", ".devcontainer/devcontainer.json",
		".github/workflows/classroom.yml", pristine.EarlierFile,
		"harness/soundness/soundness_test.go", // the copy's `make test`
	}
	// Source, and the text that it embeds: "harness/accept.go", "harness/internal/judge/engine/opentofu-version.txt".
	harnessFiles = regexp.MustCompile(`\.(go|py)$|/internal/.*\.txt$`)
	// "harness/cause_test.go", "harness/katatest/files.go", "harness/cmd/kata/testdata/hint.txtar".
	onlyForTests = regexp.MustCompile(`_test\.go$|/(katatest|testdata)/`)
	// "modules/listeners/main.tf", "modules/briefs/README.ja.md", "modules/plain-terratest/queue_test.go".
	moduleFiles = regexp.MustCompile(`\.tf(\.json)?$|/README(\.ja)?\.md$|^modules/plain-terratest/.*\.go$`)
	// Inside an exercise's directory: "primitives_test.go", "hints.ja.md".
	specsAndPages = regexp.MustCompile(`^([^/]+_test\.go|(README|hints|debrief)(\.ja)?\.md)$`)
)

// Students returns the files of the students' copy.
func Students(checkout kata.Checkout) (kata.Files, error) {
	exercises, err := checkout.Exercises()
	if err != nil {
		return nil, err
	}
	c := collector{checkout: checkout, files: kata.Files{}}
	for _, name := range singleFiles {
		c.take(name)
	}
	c.takeAll("modules", func(name string) bool {
		// The files of an exercise are the learner's, and may hold its answer.
		return moduleFiles.MatchString(name) && !kata.InTrack(name)
	})
	c.takeAll("harness", func(name string) bool {
		return harnessFiles.MatchString(name) && !onlyForTests.MatchString(name)
	})
	for _, exercise := range exercises {
		c.takeExercise(exercise)
	}
	for _, name := range c.files.Names() {
		c.editPage(name)
	}
	c.files[manifestFile] = manifestOf(c.files)
	return c.files, c.err
}

func manifestOf(files kata.Files) []byte {
	manifest := pristine.List{}
	manifest.Add(".", files)
	delete(manifest, manifestFile)
	return manifest.Format("This copy's files as handed out, for `go tool kata export --update`.")
}

// What grading needs beside the shared modules: "go.sum", "steps/01-primitives/main_test.go", the starters.
var inBundle = regexp.MustCompile(`^(go\.mod|go\.sum|LICENSE)$|\.(go|txt|txtar)$`)

// Bundle returns the files of a Classroom 50 autograder: its script, and under
// kata/ as much of the students' copy as grading needs.
func Bundle(students kata.Files) kata.Files {
	bundle := kata.Files{"autograder.py": students["harness/classroom50/autograder.py"]}
	for name, content := range students {
		isSharedModule := kata.IsConfig(name) && strings.HasPrefix(name, "modules/") && !kata.InTrack(name)
		if inBundle.MatchString(name) || isSharedModule {
			bundle["kata/"+name] = content
		}
	}
	return bundle
}

type collector struct {
	checkout kata.Checkout
	files    kata.Files
	err      error
}

// take passes over a file that is missing, and follows no link.
func (c *collector) take(name string) {
	info, err := os.Lstat(c.checkout.Path(name))
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return
	}
	c.files[name], err = os.ReadFile(c.checkout.Path(name))
	c.err = errors.Join(c.err, err)
}

func (c *collector) takeAll(dir string, wanted func(name string) bool) {
	err := fs.WalkDir(os.DirFS(string(c.checkout)), dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case !strings.HasPrefix(entry.Name(), ".") && wanted(name):
			c.take(name)
		}
		return nil
	})
	c.err = errors.Join(c.err, err)
}

// takeExercise takes the specs and pages as they are, and the learner's files from the starter.
func (c *collector) takeExercise(exercise kata.Exercise) {
	c.takeAll(exercise.Dir(), func(name string) bool {
		return specsAndPages.MatchString(strings.TrimPrefix(name, exercise.Dir()+"/"))
	})
	starter := c.checkout.Starter(exercise)
	if len(starter.Refused) > 0 {
		c.err = errors.Join(c.err, kata.NoStarter(exercise))
	}
	for name, content := range starter.Files {
		c.files[path.Join(exercise.Dir(), name)] = content
	}
	c.take(exercise.StarterFile())
}
