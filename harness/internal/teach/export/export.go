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
	topFiles = []string{
		"go.mod", "go.sum", "Makefile", "LICENSE", "README.md", "README.ja.md", ".gitignore", ".gitattributes",
		".golangci.yml", ".devcontainer/devcontainer.json", ".github/workflows/classroom.yml",
	}
	harnessFiles = regexp.MustCompile(`\.(go|py)$|/testdata/(fuzz/|.*\.(txtar|txt|tf|tfvars|hcl|json|ya?ml)$)`)
	moduleFiles  = regexp.MustCompile(`\.tf(\.json)?$|/README(\.ja)?\.md$`)
	// These are matched inside an exercise's directory.
	specsAndPages = regexp.MustCompile(`^([^/]+_test\.go|(README|hints)(\.ja)?\.md)$`)
)

// Students gives the files of the students' copy.
func Students(checkout kata.Checkout) (kata.Files, error) {
	exercises, err := checkout.Exercises()
	if err != nil {
		return nil, err
	}
	c := collector{checkout: checkout, files: kata.Files{}}
	for _, name := range topFiles {
		c.take(name)
	}
	c.takeAll("modules", func(name string) bool {
		// The files of an incident are the learner's, and may hold its answer.
		inIncident := strings.HasPrefix(path.Dir(name), kata.IncidentsDir+"/")
		return moduleFiles.MatchString(name) && !inIncident || path.Dir(name) == kata.IncidentsDir && path.Ext(name) == ".go"
	})
	c.takeAll("harness", func(name string) bool {
		return harnessFiles.MatchString(name) && !strings.HasPrefix(name, kata.StartersDir) && name != manifestFile
	})
	for _, exercise := range exercises {
		c.takeAll(exercise.Dir(), func(name string) bool { return specsAndPages.MatchString(strings.TrimPrefix(name, exercise.Dir()+"/")) })
		c.takeStarter(exercise)
	}
	for _, name := range c.files.Names() {
		c.editPage(name)
	}
	manifest := pristine.List{}
	manifest.Add(".", c.files)
	c.files[manifestFile] = manifest.Format("The files of this copy as they were handed out, for `go tool kata export --update`.")
	return c.files, c.err
}

// Bundle gives the files of a Classroom 50 autograder: its script, and under
// kata/ as much of the students' copy as grading needs.
func Bundle(students kata.Files) kata.Files {
	bundle := kata.Files{"autograder.py": students["harness/classroom50/autograder.py"]}
	for name, content := range students {
		top, _, _ := strings.Cut(name, "/")
		isGo := path.Ext(name) == ".go" && (top != "harness" || !strings.HasSuffix(name, "_test.go"))
		isSharedModule := top == "modules" && !strings.HasPrefix(name, kata.IncidentsDir+"/")
		isStarter := strings.HasPrefix(name, kata.StartersDir) || name == pristine.EarlierFile
		if isGo || isSharedModule || isStarter || top == "go.mod" || top == "go.sum" || top == "LICENSE" {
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

// take reports whether it took the file. It passes over one that is missing, and follows no link.
func (c *collector) take(name string) bool {
	info, err := os.Lstat(c.checkout.Path(name))
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return false
	}
	c.files[name], err = os.ReadFile(c.checkout.Path(name))
	c.err = errors.Join(c.err, err)
	return err == nil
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

func (c *collector) takeStarter(exercise kata.Exercise) {
	starter := c.checkout.Starter(exercise)
	if len(starter.Refused) > 0 || len(starter.Files) == 0 {
		c.err = errors.Join(c.err, kata.NoStarter(exercise))
	}
	for name, content := range starter.Files {
		c.files[path.Join(exercise.Dir(), name)] = content
	}
	c.take(exercise.StarterFile())
}
