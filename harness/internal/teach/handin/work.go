package handin

import (
	"encoding/json"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Work is the learner's files of one exercise.
type Work struct {
	Exercise kata.Exercise
	kata.Snapshot

	// tree is the directory on the disk in which the specs can find them, if there is one.
	tree string
}

// Read gives the work on each exercise. An error that is no [*BadZip] is the grader's own.
func (c Copy) Read(exercises []kata.Exercise) (works []Work, err error) {
	err = c.place.open(func(d directory) error {
		for _, exercise := range exercises {
			work, dir := Work{Exercise: exercise}, exercise.Dir()
			if exercise.IsStep() {
				dir = path.Join(c.StepsDir, exercise.Name())
			}
			if d.zipDepth > 0 {
				work.Snapshot = kata.ReadSnapshotFS(linkedZip{d.files}, dir)
			} else {
				work.Snapshot = kata.ReadSnapshot(d.place.onDisk, dir)
			}
			if d.zipDepth == 0 && dir == exercise.Dir() {
				work.tree = d.place.onDisk
			}
			for _, problem := range work.Refused {
				if problem.Cause != nil && !work.Missing() {
					return d.failure(path.Join(dir, problem.File), problem.Cause)
				}
			}
			works = append(works, work)
		}
		return nil
	})
	return works, err
}

// Stage calls judge with a tree for the specs, and with further variables for them.
// The error says so if the files changed meanwhile.
func (w Work) Stage(judge func(tree string, env ...string) error) error {
	if w.tree != "" {
		err := judge(w.tree)
		if kata.ReadSnapshot(w.tree, w.Exercise.Dir()).Digest() != w.Digest() {
			return message.GradeChanged.Err(w.Exercise.Dir())
		}
		return err
	}
	tree, err := os.MkdirTemp("", "tfkata-")
	refusals := filepath.Join(tree, "refused.json")
	if err == nil {
		defer os.RemoveAll(tree)
		err = w.write(filepath.Join(tree, w.Exercise.Dir()), refusals)
	}
	if err != nil {
		return message.NoScratch.Err(err.Error())
	}
	return judge(tree, "KATA_REFUSED="+refusals)
}

// write stores the usable files in dir, and in the file refusals why the others were refused.
func (w Work) write(dir, refusals string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	refused := slices.Clone(w.Refused)
	for _, name := range w.Files.Names() {
		_, err := filepath.Localize(name)
		if err == nil {
			err = kata.Files{name: w.Files[name]}.Write(dir)
		}
		if err == nil {
			continue
		}
		// A zip can hold names that this disk cannot. The name is at fault if the content fits under another.
		if err := os.WriteFile(refusals, w.Files[name], 0o666); err != nil {
			return err
		}
		refused = append(refused, safehcl.Problem{File: name, Line: 1, Reason: message.GradeBadFileName.String()})
	}
	encoded, err := json.Marshal(refused)
	return errors.Join(err, os.WriteFile(refusals, encoded, 0o666))
}
