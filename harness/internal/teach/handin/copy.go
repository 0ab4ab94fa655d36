package handin

import (
	"path"
	"strings"

	"tfkata/harness/internal/kata"
)

// Copy is a directory that holds exercises of the kata.
type Copy struct {
	// Path leads to it from the top of the submission, which is ".".
	Path string
	// Answers has those of its exercises that are to be graded.
	Answers map[kata.Exercise]Answer
}

// exercisesIn looks in dir for each exercise: at modules/TRACK/NAME, say, or at TRACK/NAME, or at NAME. It returns
// their paths, and the names of the entries that are part of this copy of the kata and so hold no second one.
func (f *Finder) exercisesIn(dir directory) (paths map[kata.Exercise]string, parts []string) {
	paths = map[kata.Exercise]string{}
	spelling := map[string]string{}
	for _, entry := range dir.entries {
		if entry.IsDir() {
			spelling[strings.ToLower(entry.Name())] = entry.Name()
		}
	}
	for _, exercise := range f.all {
		for way := exercise.Dir(); way != "" && paths[exercise] == ""; {
			first, rest, _ := strings.Cut(way, "/")
			if name := spelling[strings.ToLower(first)]; name != "" && dir.holds(path.Join(name, rest)) {
				paths[exercise], parts = path.Join(name, rest), append(parts, name)
			}
			way = rest
		}
	}
	if parts != nil || dir.holds("go.mod") {
		parts = append(parts, "docs", "harness", "modules", "solutions", "vendor")
	}
	return paths, parts
}

// readAnswers stores the exercises that are to be graded.
func (f *Finder) readAnswers(dir directory, paths map[kata.Exercise]string) (_ map[kata.Exercise]Answer, err error) {
	answers := map[kata.Exercise]Answer{}
	for _, exercise := range f.Exercises {
		if paths[exercise] == "" {
			continue
		}
		work := dir.snapshot(exercise, paths[exercise])
		if work.Missing() {
			continue
		}
		for _, problem := range work.Refused {
			if problem.Cause != nil {
				return nil, dir.failure(path.Join(paths[exercise], problem.File), problem.Cause)
			}
		}
		if answers[exercise], err = f.Store.Add(exercise, work); err != nil {
			return nil, dir.failure(paths[exercise], err) // a zip can hold names that this disk cannot
		}
	}
	return answers, nil
}
