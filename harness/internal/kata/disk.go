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

// diskFS is the tree under a directory. Unlike [os.DirFS], it also opens names
// that are not UTF-8, such as those from an archive made on Japanese Windows.
type diskFS string

func (d diskFS) path(name string) string {
	if d == "" {
		return name // not cleaned, since "link/../file" depends on where the link leads
	}
	return filepath.Join(string(d), filepath.FromSlash(name))
}

func (d diskFS) Open(name string) (fs.File, error)      { return os.Open(d.path(name)) }
func (d diskFS) Stat(name string) (fs.FileInfo, error)  { return os.Stat(d.path(name)) }
func (d diskFS) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(d.path(name)) }
func (d diskFS) ReadLink(name string) (string, error)   { return os.Readlink(d.path(name)) }

// ReadLimited reads an ordinary file of at most maxBytes. Its error is a
// [*safehcl.Problem] that calls the file name.
func ReadLimited(onDisk, name string, maxBytes int) ([]byte, error) {
	content, problem := readLimited(diskFS(""), onDisk, name, maxBytes)
	if problem != nil {
		return nil, problem
	}
	return content, nil
}

func readLimited(fsys fs.FS, inTree, name string, maxBytes int) ([]byte, *safehcl.Problem) {
	info, err := fs.Stat(fsys, inTree)
	if err == nil && !info.Mode().IsRegular() {
		// Opening a pipe may never end.
		return nil, &safehcl.Problem{File: name, Reason: message.NotRegularFile.String()}
	}
	file, err := fsys.Open(inTree)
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
	name := filepath.Join(filepath.Dir(path), ".kata-"+rand.Text())
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(name)
	_, err = io.Copy(draft, content)
	if err := cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(name, path)
}
