package report

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// CheckWritable finds out, before the long work, whether [WriteFile] would fail. It changes nothing.
func CheckWritable(path string) error {
	if _, err := modeFor(path); err != nil {
		return unwritten(path, err)
	}
	trial, err := os.CreateTemp(filepath.Dir(path), ".kata-")
	if err == nil {
		err = cmp.Or(trial.Close(), os.Remove(trial.Name()))
	}
	return unwritten(path, err)
}

// WriteFile replaces path in one step, so that a reader finds the old report or the whole new one.
func WriteFile(path string, content []byte) error {
	mode, err := modeFor(path)
	if err == nil {
		err = kata.ReplaceFile(path, bytes.NewReader(content), mode)
	}
	return unwritten(path, err)
}

// modeFor gives the permissions for a report at path, so that grades that were
// private stay so. It fails where the file must not be replaced.
func modeFor(path string) (fs.FileMode, error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return 0o666, nil
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular():
		return 0, message.GradeNotAFile.Err() // renaming over /dev/stdout would destroy it
	}
	// This fails for a file that is read-only, or open in Excel.
	old, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return 0, err
	}
	return info.Mode().Perm(), old.Close()
}

func unwritten(path string, err error) error {
	if err == nil {
		return nil
	}
	// The outer error would name the temporary file.
	return message.GradeUnwritten.Err(strconv.Quote(path), cmp.Or(errors.Unwrap(err), err).Error())
}
