package kata

import (
	"cmp"
	"io/fs"
	"os"
	"regexp"
	"slices"

	"tfkata/harness/internal/message"
)

// Track is a series of exercises: the steps, or a directory under modules/ that holds exercises.
type Track string

// The tracks that the kata ships. An instructor may add others.
const (
	Steps     Track = "steps"
	Incidents Track = "incidents"
	Briefs    Track = "briefs"
)

// ShippedTracks is in the order in which a learner takes them. Any other track comes after these.
var ShippedTracks = []Track{Steps, Incidents, Briefs}

// Dir returns the track's directory, as a slash-separated path inside the kata.
func (t Track) Dir() string {
	if t == Steps {
		return "steps"
	}
	return "modules/" + string(t)
}

// Among returns those of the exercises that belong to the track.
func (t Track) Among(exercises []Exercise) []Exercise {
	return slices.DeleteFunc(slices.Clone(exercises), func(e Exercise) bool { return e.Track() != t })
}

// TracksOf returns the tracks of the exercises, in the same order.
func TracksOf(exercises []Exercise) []Track {
	var tracks []Track
	for _, exercise := range exercises {
		if !slices.Contains(tracks, exercise.Track()) {
			tracks = append(tracks, exercise.Track())
		}
	}
	return tracks
}

// Guide is how the commands speak of a track.
type Guide struct {
	// Noun is what one exercise is called, and Page what its README is called.
	Noun, Page message.Text
	// Intro says in one sentence what the exercises are like.
	Intro message.Text
	// Lesson names the page under docs/learners that comes before the first exercise, if there is one.
	Lesson string
}

// Guide returns the words for the track.
func (t Track) Guide() Guide {
	switch t {
	case Steps:
		return Guide{Noun: message.StepNoun, Page: message.LessonLabel}
	case Incidents:
		return Guide{message.IncidentNoun, message.TicketLabel, message.IncidentsAhead, "between"}
	case Briefs:
		return Guide{message.BriefNoun, message.BriefLabel, message.BriefsAhead, "testing"}
	}
	return Guide{Noun: message.ExerciseNoun, Page: message.TaskLabel, Intro: message.MoreAhead}
}

// Exercises lists every exercise, track by track, in the order in which a learner takes them.
func (c Checkout) Exercises() ([]Exercise, error) {
	exercises, err := c.Steps()
	entries, _ := os.ReadDir(c.Path("modules")) // a checkout may have no modules
	var tracks []Track
	for _, entry := range entries {
		if track := Track(entry.Name()); entry.IsDir() && !slices.Contains(ShippedTracks, track) {
			tracks = append(tracks, track)
		}
	}
	for _, track := range slices.Concat(ShippedTracks[1:], tracks) {
		more, trackErr := c.exercisesOf(track)
		if !os.IsNotExist(trackErr) {
			exercises, err = append(exercises, more...), cmp.Or(err, trackErr)
		}
	}
	return exercises, err
}

// Steps lists the steps in order.
func (c Checkout) Steps() ([]Exercise, error) { return c.exercisesOf(Steps) }

// numberedName is "01-primitives", but not "01-primitives copy".
var numberedName = regexp.MustCompile(`^\d+-[\w-]+$`)

func (c Checkout) exercisesOf(track Track) ([]Exercise, error) {
	entries, err := os.ReadDir(c.Path(track.Dir()))
	var exercises []Exercise
	for _, entry := range entries {
		dir := track.Dir() + "/" + entry.Name()
		specs, _ := fs.Glob(os.DirFS(c.Path(dir)), "*_test.go") // what cannot be listed is no exercise
		if numberedName.MatchString(entry.Name()) && len(specs) > 0 {
			exercises = append(exercises, ExerciseIn(c.Path(dir)))
		}
	}
	return exercises, err
}

// trackExerciseDir matches "modules/incidents/01-name", its solution, and all that lies inside them.
var trackExerciseDir = regexp.MustCompile(`(?i)^(modules|solutions)/[^/]+/\d+-`)

// InTrack reports whether a path inside the kata lies in an exercise that is no step, or in its solution.
func InTrack(name string) bool { return trackExerciseDir.MatchString(name) }
