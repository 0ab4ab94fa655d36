package kata

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"tfkata/harness/internal/message"
)

// Exercise is a step, such as "01-primitives", or an incident, such as
// "incidents/01-name". It is declared by a numbered directory that holds specs.
type Exercise string

const incidentPrefix = "incidents/"

// IncidentsDir holds the incidents.
const IncidentsDir = "modules/incidents"

// ExerciseIn gives the exercise whose directory on the disk is dir.
func ExerciseIn(dir string) Exercise {
	if strings.HasSuffix(filepath.ToSlash(filepath.Dir(dir)), IncidentsDir) {
		return Exercise(incidentPrefix + filepath.Base(dir))
	}
	return Exercise(filepath.Base(dir))
}

// IsIncident is false for a step.
func (e Exercise) IsIncident() bool { return strings.HasPrefix(string(e), incidentPrefix) }

// Name is the name of the exercise's directory.
func (e Exercise) Name() string { return path.Base(string(e)) }

// Number is the exercise's place among the steps, or among the incidents.
func (e Exercise) Number() int {
	digits, _, _ := strings.Cut(e.Name(), "-")
	number, _ := strconv.Atoi(digits)
	return number
}

// Argument is the shortest way to name the exercise in a command.
func (e Exercise) Argument() string {
	if e.IsIncident() {
		return e.Name()
	}
	return strconv.Itoa(e.Number())
}

// Dir is the exercise's directory, as a slash-separated path inside the kata.
func (e Exercise) Dir() string {
	if e.IsIncident() {
		return IncidentsDir + "/" + e.Name()
	}
	return "steps/" + string(e)
}

// SolutionDir holds the files that make the exercise pass. A students' copy has none.
func (e Exercise) SolutionDir() string { return "solutions/" + string(e) }

// Steps lists the steps in order.
func (c Checkout) Steps() ([]Exercise, error) { return c.exercisesIn("steps") }

// Incidents lists the incidents in order. A checkout may have none.
func (c Checkout) Incidents() ([]Exercise, error) {
	incidents, err := c.exercisesIn(IncidentsDir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return incidents, err
}

// Exercises lists the steps, and then the incidents.
func (c Checkout) Exercises() ([]Exercise, error) {
	steps, err := c.Steps()
	if err != nil {
		return nil, err
	}
	incidents, err := c.Incidents()
	return append(steps, incidents...), err
}

// numberedName is "01-primitives", but not "01-primitives copy".
var numberedName = regexp.MustCompile(`^\d+-[\w-]+$`)

func (c Checkout) exercisesIn(parent string) ([]Exercise, error) {
	entries, err := os.ReadDir(c.Path(parent))
	if err != nil {
		return nil, err
	}
	var exercises []Exercise
	for _, entry := range entries {
		dir := c.Path(parent + "/" + entry.Name())
		specs, _ := fs.Glob(os.DirFS(dir), "*_test.go") // what cannot be listed is no exercise
		if numberedName.MatchString(entry.Name()) && len(specs) > 0 {
			exercises = append(exercises, ExerciseIn(dir))
		}
	}
	return exercises, nil
}

// Resolve finds the exercise that a user means by its name or its path. A bare
// number means a step. Full-width characters count as ordinary ones.
func (c Checkout) Resolve(given string) (Exercise, error) {
	exercises, err := c.Exercises()
	if err != nil {
		return "", err
	}
	typed := width.Fold.String(given)
	dir, err := filepath.Abs(typed)
	if err != nil {
		return "", err
	}
	number, notNumber := strconv.Atoi(typed)
	names := make([]string, len(exercises))
	for i, exercise := range exercises {
		byName := given != "" && filepath.Base(dir) == exercise.Name()
		byNumber := notNumber == nil && !exercise.IsIncident() && number == exercise.Number()
		if byName || byNumber {
			return exercise, nil
		}
		names[i] = string(exercise)
	}
	if given == "" {
		return "", message.WhichStep.Err(strings.Join(names, "\n  "))
	}
	return "", message.NoSuchStep.Err(strconv.Quote(given), strings.Join(names, "\n  "))
}
