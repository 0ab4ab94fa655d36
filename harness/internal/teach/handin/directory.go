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
	// inZip names each directory and zip to enter from there.
	inZip []string
}

func (p place) String() string { return path.Join(filepath.ToSlash(p.onDisk), path.Join(p.inZip...)) }

// directory is an open directory, on the disk or in a zip.
type directory struct {
	files fs.FS
	place place
	// zipDepth counts the zips around it.
	zipDepth int
}

// open calls use with the directory, which is valid only during that call.
func (p place) open(use func(directory) error) error {
	info, err := os.Stat(p.onDisk)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return unreadable(p.onDisk, err)
	case err != nil:
		return errNoDirectory
	case info.IsDir():
		return use(directory{files: os.DirFS(p.onDisk), place: p})
	}
	if err := checkIsZip(info); err != nil {
		return err
	}
	file, err := os.Open(p.onDisk)
	if err != nil {
		return unreadable(p.onDisk, err)
	}
	defer file.Close()
	dir := directory{place: place{onDisk: p.onDisk}, zipDepth: 1}
	if dir.files, err = openZip(file, info.Size()); err != nil {
		return err
	}
	for _, name := range p.inZip {
		if dir, err = dir.enterInZip(name); err != nil {
			return err
		}
	}
	return use(dir)
}

// errNoDirectory is the error for a link that leads nowhere.
var errNoDirectory = errors.New("no such directory")

func checkIsZip(info fs.FileInfo) error {
	if !info.Mode().IsRegular() || !IsZip(info.Name()) {
		return &BadZip{message.ZipOtherFormat.Err()}
	}
	return nil
}

// enter calls use with a subdirectory, or with the top of a zip.
func (d directory) enter(name string, use func(directory) error) error {
	if d.zipDepth == 0 {
		return d.placeOf(name).open(use)
	}
	child, err := d.enterInZip(name)
	if err != nil {
		return err
	}
	return use(child)
}

func (d directory) enterInZip(name string) (directory, error) {
	child := directory{place: d.placeOf(name), zipDepth: d.zipDepth}
	info, err := fs.Lstat(d.files, name)
	if err != nil {
		return child, brokenZip(err)
	}
	if info.IsDir() {
		child.files, err = fs.Sub(d.files, name)
		return child, err
	}
	if err := checkIsZip(info); err != nil {
		return child, err
	}
	child.zipDepth++
	if child.zipDepth > maxZipDepth {
		return child, zipTooLarge(message.ZipTooDeep, maxZipDepth)
	}
	child.files, err = openInnerZip(d.files, name, info.Size())
	return child, err
}

func (d directory) placeOf(name string) place {
	if d.zipDepth == 0 {
		return place{onDisk: filepath.Join(d.place.onDisk, name)}
	}
	return place{d.place.onDisk, append(slices.Clone(d.place.inZip), name)}
}

// list gives the entries that a person put there, in order.
func (d directory) list() ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(d.files, ".")
	if err != nil {
		return nil, d.failure(".", err)
	}
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name := entry.Name()
		return name == ".git" || name == macMetadata || name == ".DS_Store" || strings.HasPrefix(name, "._")
	}), nil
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
	return unreadable(filepath.Join(d.place.onDisk, name), err)
}

func unreadable(onDisk string, err error) error {
	return message.GradeUnreadable.Err(strconv.Quote(onDisk), kata.WithoutPath(err).Error())
}
