package handin

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Work is the learner's files of one exercise.
type Work struct {
	Exercise kata.Exercise
	kata.Snapshot

	// tree is the directory on the disk that holds them, if there is one.
	tree string
	// What a zip has in the place of each refused file: a link, or the start of a file.
	refusedLinks []string
	refusedFiles kata.Files
}

// Read gives the work on one exercise. An error that is no [*BadZip] is the grader's own.
func (d Directory) Read(exercise kata.Exercise) (Work, error) {
	work := Work{Exercise: exercise, refusedFiles: kata.Files{}}
	if d.zipDepth == 0 {
		work.tree = d.place.onDisk
		work.Snapshot = kata.ReadSnapshot(work.tree, exercise.Dir())
	} else {
		work.Snapshot = kata.ReadSnapshotFS(d.files, exercise.Dir())
	}
	if work.Missing() {
		return work, nil
	}
	for _, problem := range work.Refused {
		name := path.Join(exercise.Dir(), problem.File)
		if problem.Cause != nil {
			return work, d.failure(name, problem.Cause)
		}
		if d.zipDepth == 0 || problem.File == "." {
			continue
		}
		info, err := fs.Lstat(d.files, name)
		if err == nil && info.Mode().IsRegular() {
			work.refusedFiles[problem.File], err = readStart(d.files, name, kata.MaxFileBytes+1)
		} else {
			work.refusedLinks = append(work.refusedLinks, problem.File)
		}
		if err != nil {
			return work, brokenZip(err)
		}
	}
	return work, nil
}

// ErrCannotStage says that work from a zip has no form on this disk in which the specs could see it.
var ErrCannotStage = errors.New("the files cannot be written")

// Stage calls judge with a tree for the specs. Work that is not on the disk is
// written to a temporary one, along with a likeness of each refused file so that
// the specs refuse it too. The error says so if the files changed meanwhile.
func (w Work) Stage(judge func(tree string) error) error {
	if w.tree != "" {
		if err := judge(w.tree); err != nil {
			return err
		}
		if kata.ReadSnapshot(w.tree, w.Exercise.Dir()).Digest() != w.Digest() {
			return message.GradeChanged.Err(w.Exercise.Dir())
		}
		return nil
	}
	tree, err := os.MkdirTemp("", "tfkata-")
	if err != nil {
		return message.NoScratch.Err(err.Error())
	}
	defer os.RemoveAll(tree)
	if err := w.write(filepath.Join(tree, w.Exercise.Dir())); err != nil {
		return err
	}
	// A refusal of the whole directory has no likeness, and some systems allow no links.
	if len(kata.ReadSnapshot(tree, w.Exercise.Dir()).Refused) < len(w.Refused) {
		return ErrCannotStage
	}
	return judge(tree)
}

func (w Work) write(dir string) error {
	files := kata.Files{}
	maps.Copy(files, w.Files)
	maps.Copy(files, w.refusedFiles)
	for _, name := range append(files.Names(), w.refusedLinks...) {
		if _, err := filepath.Localize(name); err != nil {
			return ErrCannotStage
		}
	}
	err := errors.Join(os.MkdirAll(dir, 0o777), files.Write(dir))
	switch {
	case errors.Is(err, syscall.ENAMETOOLONG):
		return ErrCannotStage
	case err != nil:
		return message.NoScratch.Err(err.Error())
	}
	for _, name := range w.refusedLinks {
		link := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(link), 0o777) != nil || os.Symlink(".", link) != nil {
			return ErrCannotStage
		}
	}
	return nil
}
