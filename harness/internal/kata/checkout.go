package kata

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
)

// Checkout is the absolute path of a copy of the kata.
type Checkout string

// Exercise is the name of a step's folder, such as "01-primitives".
type Exercise string

// Find gives the copy of the kata that holds dir.
func Find(dir string) (Checkout, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for {
		if mod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && kataModule.Match(mod) {
			return Checkout(dir), nil
		}
		if dir == filepath.Dir(dir) {
			return "", message.NotInKata.Err()
		}
		dir = filepath.Dir(dir)
	}
}

var (
	kataModule = regexp.MustCompile(`(?m)^module tfkata\s*$`)
	stepName   = regexp.MustCompile(`^\d+-[\w-]+$`)
)

// Path turns a slash-separated path inside the kata into an absolute one.
func (k Checkout) Path(inside string) string {
	return filepath.Join(string(k), filepath.FromSlash(inside))
}

// Tree is the folder whose steps/ holds the learner's files: KATA_TREE, else the kata itself.
func (k Checkout) Tree() (string, error) {
	chosen := os.Getenv("KATA_TREE")
	if chosen == "" {
		return string(k), nil
	}
	tree := filepath.Clean(chosen)
	if !filepath.IsAbs(tree) {
		tree = k.Path(chosen)
	}
	if _, err := os.Stat(tree); err != nil {
		return "", message.BadTree.Err(strconv.Quote(chosen))
	}
	return tree, nil
}

// Steps lists the steps in order. A step is a numbered folder that holds specs.
func (k Checkout) Steps() ([]Exercise, error) {
	entries, err := os.ReadDir(k.Path("steps"))
	if err != nil {
		return nil, err
	}
	var steps []Exercise
	for _, entry := range entries {
		if step := Exercise(entry.Name()); stepName.MatchString(entry.Name()) && holdsSpecs(k.Path(step.Dir())) {
			steps = append(steps, step)
		}
	}
	return steps, nil
}

func holdsSpecs(dir string) bool {
	entries, _ := os.ReadDir(dir) // what cannot be listed is no step
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), "_test.go") {
			return true
		}
	}
	return false
}

// Resolve finds the step that a user means by its number, its name or its path.
func (k Checkout) Resolve(given string) (Exercise, error) {
	steps, err := k.Steps()
	if err != nil {
		return "", err
	}
	path, err := filepath.Abs(given)
	if err != nil {
		return "", err
	}
	number, notNumber := strconv.Atoi(given)
	names := make([]string, len(steps))
	for i, step := range steps {
		if given != "" && filepath.Base(path) == string(step) || notNumber == nil && number == step.Number() {
			return step, nil
		}
		names[i] = string(step)
	}
	if given == "" {
		return "", message.WhichStep.Err(strings.Join(names, "\n  "))
	}
	return "", message.NoSuchStep.Err(strconv.Quote(given), strings.Join(names, "\n  "))
}

// Number is the step's place in the curriculum.
func (s Exercise) Number() int {
	digits, _, _ := strings.Cut(string(s), "-")
	number, _ := strconv.Atoi(digits)
	return number
}

// Dir is the step's folder, as a slash-separated path inside the kata.
func (s Exercise) Dir() string { return "steps/" + string(s) }

// StarterDir holds the pristine copy of the learner's files.
func (s Exercise) StarterDir() string { return "harness/testdata/starters/" + string(s) }

// SolutionDir holds the files that make the step pass. A students' copy has none.
func (s Exercise) SolutionDir() string { return "solutions/" + string(s) }
