package handin

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"

	"tfkata/harness/internal/kata"
)

// Store is a temporary directory with each distinct answer, so that a large class takes little memory.
type Store string

// Answer is the learner's files of one exercise, in a store. Equal files make equal answers.
type Answer struct {
	Exercise kata.Exercise
	// Tree holds the usable files.
	Tree string
	// HasRefused is true where [Answer.Refusals] lists any.
	HasRefused bool
}

// Refusals returns the file that tells the specs which files were refused, and why.
func (a Answer) Refusals() string { return a.Tree + ".json" }

// Add stores an answer, unless it is there already.
func (s Store) Add(exercise kata.Exercise, work kata.Snapshot) (Answer, error) {
	answer := Answer{exercise, filepath.Join(string(s), string(exercise), work.Digest()), len(work.Refused) > 0}
	if _, err := os.Stat(answer.Refusals()); err == nil {
		return answer, nil
	}
	dir := filepath.Join(answer.Tree, exercise.Dir())
	refused, err := json.Marshal(work.Refused)
	if err := cmp.Or(err, os.MkdirAll(dir, 0o777), work.Files.Write(dir)); err != nil {
		return answer, err
	}
	return answer, os.WriteFile(answer.Refusals(), refused, 0o666)
}
