package kata

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"tfkata/harness/internal/message"
)

// Exercise is a step, such as "01-primitives", or an exercise of another track, such as
// "incidents/01-name". It is declared by a numbered directory that holds specs.
type Exercise string

// ExerciseIn returns the exercise whose directory on the disk is dir.
func ExerciseIn(dir string) Exercise {
	track, name := filepath.Base(filepath.Dir(dir)), filepath.Base(dir)
	if Track(track) != Steps && filepath.Base(filepath.Dir(filepath.Dir(dir))) == "modules" {
		return Exercise(track + "/" + name)
	}
	return Exercise(name)
}

// Track returns the series that the exercise belongs to.
func (e Exercise) Track() Track {
	if track, _, found := strings.Cut(string(e), "/"); found {
		return Track(track)
	}
	return Steps
}

// IsStep reports whether the exercise is one of the steps.
func (e Exercise) IsStep() bool { return e.Track() == Steps }

// Name returns the name of the exercise's directory.
func (e Exercise) Name() string { return path.Base(string(e)) }

// Number returns the number that the exercise's name begins with.
func (e Exercise) Number() int {
	digits, _, _ := strings.Cut(e.Name(), "-")
	number, _ := strconv.Atoi(digits)
	return number
}

// Argument returns a short way to name the exercise in a command. An instructor's
// exercise keeps its track, since another track may have one of the same name.
func (e Exercise) Argument() string {
	switch {
	case e.IsStep():
		return strconv.Itoa(e.Number())
	case slices.Contains(ShippedTracks, e.Track()):
		return e.Name()
	}
	return string(e)
}

// Dir returns the exercise's directory, as a slash-separated path inside the kata.
func (e Exercise) Dir() string { return e.Track().Dir() + "/" + e.Name() }

// SolutionDir holds the files that make the exercise pass. A students' copy has none.
func (e Exercise) SolutionDir() string { return "solutions/" + string(e) }

// Resolve finds the exercise that a user means by its name or its path. A bare
// number means a step. Full-width characters count as ordinary ones.
func (c Checkout) Resolve(given string) (Exercise, error) {
	exercises, err := c.Exercises()
	if err != nil {
		return "", err
	}
	var choices []string
	for _, exercise := range exercises {
		choices = append(choices, string(exercise))
	}
	if given == "" {
		return "", message.WhichStep.Err(strings.Join(choices, "\n  "))
	}
	typed := width.Fold.String(given)
	dir, err := filepath.Abs(typed)
	if err != nil {
		return "", err
	}
	number, notNumber := strconv.Atoi(typed)
	track, name := Track(filepath.Base(filepath.Dir(dir))), filepath.Base(dir)
	for _, exercise := range slices.Concat(track.Among(exercises), exercises) {
		byNumber := notNumber == nil && exercise.IsStep() && number == exercise.Number()
		if byNumber || name == exercise.Name() {
			return exercise, nil
		}
	}
	return "", message.NoSuchStep.Err(strconv.Quote(given), strings.Join(choices, "\n  "))
}
