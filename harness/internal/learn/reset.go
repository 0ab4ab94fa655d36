package learn

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Reset resets a step in tree. It gives the new folder that holds the learner's
// files, or "" where there was nothing to save.
func Reset(checkout kata.Checkout, tree string, step kata.Exercise) (saved string, err error) {
	starter := kata.ReadSnapshot(string(checkout), step.StarterDir())
	if len(starter.Files) == 0 || len(starter.Refused) > 0 {
		return "", message.StarterMissing.Err(step.StarterDir())
	}
	work := kata.ReadSnapshot(tree, step.Dir())
	if work.Digest() == starter.Digest() {
		return "", nil
	}
	dir := filepath.Join(tree, step.Dir())
	names := work.Files.Names()
	for _, problem := range work.Refused {
		if problem.File != "." {
			names = append(names, problem.File)
		} else if _, err := os.Lstat(dir); err == nil {
			problem.File = step.Dir()
			return "", &problem // what cannot be listed cannot be saved
		}
	}
	if len(names) > 0 {
		if saved, err = newFolder(filepath.Join(tree, ".kata", "saved", string(step))); err != nil {
			return "", message.NotSaved.Err(err.Error())
		}
	}
	if err := move(names, dir, saved); err != nil {
		return "", message.ResetCutShort.Err(err.Error(), saved)
	}
	for _, folder := range slices.Backward(work.Folders) {
		os.Remove(filepath.Join(dir, folder)) // goes only if it is now empty
	}
	if err := starter.Files.Write(dir); err != nil {
		return "", message.ResetCutShort.Err(err.Error(), saved)
	}
	return saved, nil
}

// move renames rather than copies, which keeps a link, a file too large to
// read, and a save made a moment ago.
func move(names []string, from, to string) error {
	for _, name := range names {
		target := filepath.Join(to, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(from, name), target); err != nil {
			return err
		}
	}
	return nil
}

// newFolder never gives a folder twice, not even within one second.
func newFolder(parent string) (string, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	base := filepath.Join(parent, time.Now().Format("20060102-150405"))
	for dir, attempt := base, 2; ; dir, attempt = base+"-"+strconv.Itoa(attempt), attempt+1 {
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}
