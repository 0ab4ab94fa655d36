package kata

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// ReadLimited reads an ordinary file of at most maxBytes. Its error is a
// [*safehcl.Problem] that calls the file name.
func ReadLimited(onDisk, name string, maxBytes int) ([]byte, error) {
	if info, err := os.Stat(onDisk); err == nil && !info.Mode().IsRegular() {
		// Opening a pipe may never end.
		return nil, &safehcl.Problem{File: name, Reason: message.NotRegularFile.String()}
	}
	file, err := os.Open(onDisk)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(maxBytes)+1))
	switch {
	case err != nil:
		return nil, unreadable(name, err)
	case len(content) > maxBytes:
		return nil, safehcl.TooLarge(name, maxBytes)
	}
	return content, nil
}

func unreadable(name string, err error) *safehcl.Problem {
	return &safehcl.Problem{File: name, Reason: message.Unreadable.With(WithoutPath(err).Error()), Cause: err}
}

// WithoutPath strips the absolute path from an error of the file system.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// ReplaceFile writes path atomically: a reader finds the old file or the whole new one.
func ReplaceFile(path string, content io.Reader, mode fs.FileMode) error {
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".kata-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = io.Copy(draft, content)
	if err := cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
