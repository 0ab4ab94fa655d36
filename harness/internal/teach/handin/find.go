// Package handin finds students' work as it is handed in: in directories,
// clones and zips, and in the downloads of Moodle and Canvas. It reads a zip
// within limits and never unpacks one.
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

// Submission is all that one student handed in.
type Submission struct {
	// Name is that of the directory or the zip, or its path where two share a name.
	Name string
	// Twins names the other submissions that the platform has from the same student.
	Twins []string

	// path is the way to it from the command line.
	path string
	// places holds one place, or a directory and the zip of the same name beside it.
	places []place
}

// IsAt reports whether the submission is the given directory on the disk.
func (s Submission) IsAt(dir string) bool {
	absolute, err := filepath.Abs(dir)
	return err == nil && s.places[0].onDisk == absolute
}

// Find lists the submissions in the given directories and zips, each once.
// Each of those is one submission or a class of them.
func Find(paths ...string) ([]Submission, error) {
	var all []Submission
	anyWork := false
	for _, given := range paths {
		if filepath.Base(given) == macMetadata {
			continue // `class/*` names it too
		}
		found, hasWork, err := findIn(given)
		if err != nil {
			return nil, err
		}
		all, anyWork = append(all, found...), anyWork || hasWork
	}
	if !anyWork {
		return nil, message.GradeNoWork.Err(strconv.Quote(strings.Join(paths, " ")))
	}
	all = mergeRepeats(all)
	nameApart(all)
	noteTwins(all)
	return all, nil
}

// findIn takes a path that holds no work for one submission, since it may stand among real ones, as `class/*` gives.
func findIn(given string) (found []Submission, hasWork bool, err error) {
	info, err := os.Stat(given)
	if err != nil {
		return nil, false, message.GradeCannotOpen.Err(strconv.Quote(given), kata.WithoutPath(err).Error())
	}
	absolute, err := filepath.Abs(given)
	if err != nil {
		return nil, false, err
	}
	name := filepath.Base(absolute)
	if !info.IsDir() && !isArchive(name) && platformUser(name) == "" {
		return nil, false, message.GradeNotASubmission.Err(strconv.Quote(given))
	}
	whole := newSubmission(name, filepath.ToSlash(filepath.Clean(given)), place{onDisk: absolute}, info.IsDir())
	err = whole.places[0].open(func(dir Directory) (err error) {
		if dir.holds("steps") || isPlatformName(name) {
			hasWork = true
			return nil
		}
		found, err = dir.class(whole.path)
		hasWork = found != nil || dir.holds(".git") || dir.holds("go.mod") || dir.hasWork()
		return err
	})
	if _, isBad := errors.AsType[*BadZip](err); isBad {
		hasWork, err = true, nil // its row will say what is wrong with it
	}
	if found == nil {
		return []Submission{whole}, hasWork, err
	}
	var students []Submission
	for _, submission := range found {
		students = append(students, submission.split()...)
	}
	return students, hasWork, err
}

// split gives the uploads in s if it is a platform's download that lies in a class, and otherwise s alone.
func (s Submission) split() []Submission {
	var uploads []Submission
	if !isPlatformName(path.Base(s.path)) {
		// [Submission.Search] reports what cannot be read.
		_ = s.places[0].open(func(dir Directory) (err error) {
			if !dir.holds("steps") && !dir.holds(".git") {
				uploads, err = dir.class(s.path)
			}
			return err
		})
	}
	// One name proves nothing, since hw_2027_01_31.zip looks like one of Canvas's.
	users := map[string]bool{}
	for _, upload := range uploads {
		users[platformUser(path.Base(upload.path))] = true
	}
	if delete(users, ""); len(users) < 2 {
		return []Submission{s}
	}
	return uploads
}

func newSubmission(name, path string, at place, isDir bool) Submission {
	if !isDir {
		name = archiveExtension.ReplaceAllString(name, "")
	}
	return Submission{Name: legible(name), path: path, places: []place{at}}
}

// class gives the submissions in d, which has no steps of its own. It gives nil if d is not a class.
func (d Directory) class(dirPath string) ([]Submission, error) {
	entries, err := d.students()
	if err != nil {
		return nil, err
	}
	if d.zipDepth > 0 && len(entries) == 1 && entries[0].IsDir() && !isPlatformName(entries[0].Name()) {
		// Zipping a directory wraps its content in one more.
		inner, err := d.enterInZip(entries[0].Name())
		if err != nil || inner.holds("steps") {
			return nil, err
		}
		return inner.class(path.Join(dirPath, entries[0].Name()))
	}
	if !d.isClass(entries) {
		return nil, nil
	}
	var class []Submission
	for _, entry := range entries {
		isDir := entry.IsDir() || !isArchive(entry.Name())
		class = append(class, newSubmission(entry.Name(), path.Join(dirPath, entry.Name()), d.placeOf(entry.Name()), isDir))
	}
	return class, nil
}

// students lists the entries that would each be a submission if d were a class.
// Even an empty directory or a broken link is one, so that no student is lost.
func (d Directory) students() ([]fs.DirEntry, error) {
	entries, err := d.list()
	var students, looseFiles []fs.DirEntry
	users := map[string]bool{}
	for _, entry := range entries {
		if isArchive(entry.Name()) || d.mayBeDirectory(entry) {
			students, users[platformUser(entry.Name())] = append(students, entry), true
		} else if platformUser(entry.Name()) != "" {
			looseFiles = append(looseFiles, entry)
		}
	}
	// In a platform's download, a student who uploaded no zip has only loose files.
	if slices.ContainsFunc(students, func(entry fs.DirEntry) bool { return platformUser(entry.Name()) != "" }) {
		for _, entry := range looseFiles {
			if user := platformUser(entry.Name()); !users[user] {
				students, users[user] = append(students, entry), true
			}
		}
	}
	slices.SortFunc(students, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return students, err
}

// mayBeDirectory is true of a directory, and of a link that leads to one or to nothing.
func (d Directory) mayBeDirectory(entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := fs.Stat(d.files, entry.Name())
	return err != nil || info.IsDir()
}

// isClass applies the rules that docs/instructors/grading.md lists.
func (d Directory) isClass(students []fs.DirEntry) bool {
	if slices.ContainsFunc(students, func(entry fs.DirEntry) bool { return isPlatformName(entry.Name()) }) {
		return !d.holds("go.mod")
	}
	var withWork []string
	hasClones := false
	for _, entry := range students {
		err := d.enter(entry.Name(), func(child Directory) error {
			hasClones = hasClones || child.zipDepth == 0 && child.holds(".git")
			if child.hasWork() {
				withWork = append(withWork, entry.Name())
			}
			return nil
		})
		if err != nil && !errors.Is(err, errNoDirectory) {
			withWork = append(withWork, entry.Name())
		}
	}
	namedAfterKata := slices.ContainsFunc(withWork, kataName.MatchString)
	switch {
	case hasClones:
		return true
	case d.holds("go.mod"):
		return false
	case d.zipDepth > 0:
		return len(withWork) > 1 && !namedAfterKata
	case len(withWork) == 1 && namedAfterKata:
		// A student committed the unpacked copy, or handed in the zip that they were given.
		return !d.holds(".git") && (len(students) > 1 || !isZip(withWork[0]))
	default:
		return len(withWork) > 0
	}
}

// hasWork reports whether d holds a copy of the kata, or something unreadable that may be one.
func (d Directory) hasWork() bool {
	if d.holds("steps") {
		return true
	}
	var s search
	err := s.walk(d, ".", 0)
	return err != nil || len(s.Copies)+len(s.BadZips) > 0
}
