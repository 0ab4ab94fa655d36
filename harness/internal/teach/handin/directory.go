package handin

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// macMetadata is the directory that macOS adds to every zip.
const macMetadata = "__MACOSX"

// place is the way to a directory or a zip.
type place struct {
	// onDisk is the absolute path of a directory, or of the outermost zip.
	onDisk string
	// inZip is the slash-separated way on from there, through directories and zips.
	inZip string
}

func (p place) String() string { return path.Join(filepath.ToSlash(p.onDisk), p.inZip) }

// directory is an open directory, on the disk or in a zip.
type directory struct {
	files fs.FS
	place place
	// zipDepth counts the zips around it.
	zipDepth int
	// entries are those that a person put there, in order.
	entries []fs.DirEntry
}

var (
	// errNoDirectory is the error for a link that leads nowhere.
	errNoDirectory = errors.New("no such directory")
	errOtherFormat = &BadZip{message.ZipOtherFormat.Err()}
)

// open calls use with the directory, which is valid only during that call.
func (p place) open(use func(directory) error) error {
	if p.inZip != "" {
		outer, name := path.Split(p.inZip)
		parent := place{p.onDisk, strings.TrimSuffix(outer, "/")}
		return parent.open(func(dir directory) error { return dir.enter(name, use) })
	}
	dir := directory{place: p, files: os.DirFS(p.onDisk)}
	info, err := os.Stat(p.onDisk)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return dir.failure(".", err)
	case err != nil:
		return errNoDirectory
	case isZipFile(info):
		file, err := os.Open(p.onDisk)
		if err != nil {
			return dir.failure(".", err)
		}
		defer file.Close()
		dir.zipDepth = 1
		if dir.files, err = openZip(file, info.Size()); err != nil {
			return err
		}
	case !info.IsDir():
		return errOtherFormat
	}
	return dir.list(use)
}

func isZipFile(info fs.FileInfo) bool { return info.Mode().IsRegular() && IsZip(info.Name()) }

// enter calls use with a subdirectory, or with the top of a zip.
func (d directory) enter(name string, use func(directory) error) error {
	child := directory{place: d.placeOf(name), zipDepth: d.zipDepth}
	if d.zipDepth == 0 {
		return child.place.open(use)
	}
	info, err := fs.Stat(d.files, name)
	switch {
	case err != nil:
		return brokenZip(err)
	case info.IsDir():
		child.files, err = fs.Sub(d.files, name)
	case !isZipFile(info):
		return errOtherFormat
	case d.zipDepth == maxZipDepth:
		return zipTooLarge(message.ZipTooDeep, maxZipDepth)
	default:
		child.zipDepth++
		child.files, err = openInnerZip(d.files, name, info.Size())
	}
	if err != nil {
		return err
	}
	return child.list(use)
}

func (d directory) placeOf(name string) place {
	if d.zipDepth == 0 {
		return place{onDisk: filepath.Join(d.place.onDisk, name)}
	}
	return place{d.place.onDisk, path.Join(d.place.inZip, name)}
}

// list calls use once d has its entries.
func (d directory) list(use func(directory) error) error {
	entries, err := fs.ReadDir(d.files, ".")
	if err != nil {
		return d.failure(".", err)
	}
	d.entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name := entry.Name()
		return name == ".git" || name == macMetadata || name == ".DS_Store" || strings.HasPrefix(name, "._")
	})
	return use(d)
}

func (d directory) holds(name string) bool {
	_, err := fs.Lstat(d.files, name)
	return err == nil
}

// failure says whose fault it is that name cannot be read: in a zip the
// submission's, and on the disk the grader's.
func (d directory) failure(name string, err error) error {
	if d.zipDepth > 0 {
		return brokenZip(err)
	}
	onDisk := filepath.Join(d.place.onDisk, name)
	return message.GradeUnreadable.Err(strconv.Quote(onDisk), kata.WithoutPath(err).Error())
}
