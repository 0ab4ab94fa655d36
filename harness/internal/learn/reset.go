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

// Reset is `kata reset`.
func (l *Learner) Reset() error {
	saved, err := Reset(l.Checkout, l.Tree, l.Named)
	switch {
	case err != nil:
		return err
	case saved == "":
		l.Out.Println(message.AlreadyPristine.With(string(l.Named)))
	default:
		l.Out.Println(message.ResetDone.With(string(l.Named), ShortPath(saved)))
	}
	return nil
}

// Reset puts an exercise in tree back to its starter. It gives the new directory that
// holds the learner's files, or "" where there was nothing to save.
func Reset(checkout kata.Checkout, tree string, exercise kata.Exercise) (saved string, err error) {
	starter, err := readStarter(checkout, exercise)
	if err != nil {
		return "", err
	}
	current := kata.ReadSnapshot(tree, exercise.Dir())
	if current.Digest() == starter.Digest() {
		return "", nil
	}
	dir := filepath.Join(tree, exercise.Dir())
	names := current.Files.Names()
	for _, problem := range current.Refused {
		if problem.File != "." {
			names = append(names, problem.File)
		} else if _, err := os.Lstat(dir); err == nil {
			problem.File = exercise.Dir()
			return "", &problem // a directory that cannot be listed cannot be saved
		}
	}
	if len(names) > 0 {
		saved, err = newDatedDir(filepath.Join(tree, ".kata", "saved", string(exercise)))
		if err != nil {
			return "", message.NotSaved.Err(err.Error())
		}
	}
	for _, name := range names {
		_, overwritten := starter.Files[name]
		if err := moveOut(filepath.Join(dir, name), filepath.Join(saved, name), overwritten); err != nil {
			return "", message.ResetCutShort.Err(err.Error(), saved)
		}
	}
	for _, subdir := range slices.Backward(current.Folders) {
		if subdir != "." { // an editor, a shell or a mount may be holding on to the exercise's own
			os.Remove(filepath.Join(dir, subdir)) // goes only if it is now empty
		}
	}
	if err := starter.Files.Write(dir); err != nil {
		return "", message.ResetCutShort.Err(err.Error(), saved)
	}
	return saved, nil
}

func readStarter(checkout kata.Checkout, exercise kata.Exercise) (kata.Snapshot, error) {
	starter := checkout.Starter(exercise)
	if len(starter.Refused) > 0 {
		return starter, kata.NoStarter(exercise)
	}
	return starter, nil
}

// moveOut moves one file. Where it cannot be renamed, as across a mount, it is
// removed only after its copy is on the disk. A file that is itself a mount
// cannot be removed at all, which does no harm if it is about to be overwritten.
func moveOut(from, to string, overwritten bool) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	if os.Rename(from, to) == nil {
		return nil
	}
	info, err := os.Lstat(from)
	if err == nil {
		err = copyEntry(from, to, info)
	}
	if err != nil {
		return err
	}
	err = os.Remove(from)
	if overwritten && info.Mode().IsRegular() {
		return nil
	}
	return err
}

// copyEntry copies a file of any size, or a link as a link.
func copyEntry(from, to string, info fs.FileInfo) error {
	switch info.Mode().Type() {
	case fs.ModeSymlink:
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	case fs.ModeNamedPipe, fs.ModeSocket, fs.ModeDevice, fs.ModeDevice | fs.ModeCharDevice:
		return nil // these store nothing
	}
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	return kata.ReplaceFile(to, file, info.Mode().Perm())
}

// newDatedDir creates a directory that is named for the time, and is new even within one second.
func newDatedDir(parent string) (string, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	base := filepath.Join(parent, time.Now().Format("20060102-150405"))
	dir := base
	for attempt := 2; ; attempt++ {
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
		dir = base + "-" + strconv.Itoa(attempt)
	}
}
