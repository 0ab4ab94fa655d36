package handin

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// macMetadata is the directory that macOS adds to every zip.
const macMetadata = "__MACOSX"

// directory is an open directory, on the disk or in a zip.
type directory struct {
	files fs.FS
	// path is absolute, and may lead through zips, which zipDepth counts.
	path     string
	zipDepth int
	// entries are those that a person put there, in order.
	entries []fs.DirEntry
}

// enter calls use with a subdirectory or the top of a zip, which is valid only during that call.
// For a link that leads nowhere it does nothing.
func (d directory) enter(name string, use func(directory) error) error {
	child := directory{path: filepath.Join(d.path, name), zipDepth: d.zipDepth}
	info, err := d.stat(name)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return d.failure(name, err)
	case err != nil:
		return nil
	case info.IsDir() && d.zipDepth == 0:
		child.files = os.DirFS(child.path)
	case info.IsDir():
		child.files, err = fs.Sub(d.files, name)
	case !info.Mode().IsRegular() || !IsZip(name):
		return badZip{message.ZipOtherFormat.Err()}
	case d.zipDepth > 0:
		child.zipDepth++
		child.files, err = d.openInnerZip(name, info.Size())
	default:
		var file *os.File
		if file, err = os.Open(child.path); err != nil {
			return d.failure(name, err)
		}
		defer file.Close()
		child.zipDepth++
		child.files, err = openZip(file, info.Size())
	}
	if err != nil {
		return err
	}
	if child.entries, err = fs.ReadDir(child.files, "."); err != nil {
		return child.failure(".", err)
	}
	child.entries = slices.DeleteFunc(child.entries, func(entry fs.DirEntry) bool {
		name := entry.Name()
		return name == ".git" || name == macMetadata || name == ".DS_Store" || strings.HasPrefix(name, "._")
	})
	return use(child)
}

// stat and snapshot go straight to the disk, since [os.DirFS] refuses a name that is not UTF-8.
func (d directory) stat(name string) (fs.FileInfo, error) {
	if d.zipDepth == 0 {
		return os.Stat(filepath.Join(d.path, name))
	}
	return fs.Stat(d.files, name)
}

func (d directory) snapshot(exercise kata.Exercise, name string) kata.Snapshot {
	if d.zipDepth == 0 && (exercise.IsStep() || name == exercise.Dir()) {
		return kata.ReadSnapshot(d.path, name)
	}
	return kata.ReadSnapshotFS(moved{d.files, name, exercise.Dir()}, exercise.Dir())
}

// moved shows an exercise at its own path, since that path decides which files are the learner's.
type moved struct {
	files    fs.FS
	from, to string
}

func (m moved) Open(name string) (fs.File, error)     { return m.files.Open(m.source(name)) }
func (m moved) Stat(name string) (fs.FileInfo, error) { return fs.Stat(m.files, m.source(name)) }

func (m moved) source(name string) string {
	_, inside, _ := strings.Cut(name, m.to)
	return m.from + inside
}

func (d directory) holds(name string) bool {
	_, err := fs.Lstat(d.files, name)
	return err == nil
}

// failure says whose fault it is that name cannot be read: in a zip the submission's, and on the disk the grader's.
func (d directory) failure(name string, err error) error {
	if d.zipDepth > 0 {
		return brokenZip(err)
	}
	return message.GradeUnreadable.Err(strconv.Quote(filepath.Join(d.path, name)), kata.WithoutPath(err).Error())
}
