package report

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"tfkata/harness/internal/message"
)

// CheckWritable finds out, before the long work, whether [WriteFile] would fail. It changes nothing.
func CheckWritable(path string) error {
	draft, err := createDraft(path)
	if err == nil {
		err = cmp.Or(draft.Close(), os.Remove(draft.Name()))
	}
	return unwritten(path, err)
}

// WriteFile replaces path in one step, so that a reader finds the old report or the whole new one.
func WriteFile(path string, content []byte) error {
	draft, err := createDraft(path)
	if err != nil {
		return unwritten(path, err)
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err = cmp.Or(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	return unwritten(path, err)
}

func createDraft(path string) (*os.File, error) {
	mode := fs.FileMode(0o666)
	switch info, err := os.Lstat(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, message.GradeNotAFile.Err() // renaming over /dev/stdout would destroy it
	default:
		// This fails for a file that is read-only, or open in Excel.
		old, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		old.Close()
		mode = info.Mode().Perm() // grades that were private stay so
	}
	return os.OpenFile(filepath.Join(filepath.Dir(path), ".kata-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

func unwritten(path string, err error) error {
	if err == nil {
		return nil
	}
	// The wrapper would name the draft.
	return message.GradeUnwritten.Err(strconv.Quote(path), cmp.Or(errors.Unwrap(err), err).Error())
}
