package handin

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"tfkata/harness/internal/kata"
)

// classList is what a directory or a zip holds, if it is taken for a class.
type classList struct {
	// dir holds the students, and wrapper is the way there.
	dir     directory
	wrapper string
	// students would each be a submission. Even an empty directory or a broken link is one, so that nobody is lost.
	students []fs.DirEntry
	// others has the paths of the rest.
	others []string
}

// readFrom lists dir, or a zip's only directory, since zipping a directory wraps its content in one more.
func (list *classList) readFrom(dir directory, steps []kata.Exercise) error {
	list.dir, list.students = dir, nil
	hasRow := map[string]bool{}
	var loose []fs.DirEntry
	for _, entry := range dir.entries {
		sender := uploader(entry.Name())
		isHidden := strings.HasPrefix(entry.Name(), ".") && sender.Platform == ""
		if isHidden || !isArchive(entry.Name()) && !dir.mayBeDirectory(entry) {
			loose = append(loose, entry)
			continue
		}
		list.students = append(list.students, entry)
		hasRow[sender.user()] = true
	}
	// In a download, a student who uploaded no zip has only loose files.
	mayBeDownload := len(list.students) == 0 || countUsers(list.students, false) > 0
	for _, entry := range loose {
		sender := uploader(entry.Name())
		isUpload := sender.isSure() || sender.Platform != "" && mayBeDownload
		if isUpload && !hasRow[sender.user()] {
			list.students = append(list.students, entry)
			hasRow[sender.user()] = true
		} else {
			list.others = append(list.others, path.Join(list.wrapper, entry.Name()))
		}
	}
	slices.SortFunc(list.students, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	isAlone := dir.zipDepth > 0 && len(list.students) == 1 && dir.stepsDir(steps) == ""
	if !isAlone || !list.students[0].IsDir() || uploader(list.students[0].Name()).isSure() {
		return nil
	}
	list.wrapper = path.Join(list.wrapper, list.students[0].Name())
	return dir.enter(list.students[0].Name(), func(inner directory) error { return list.readFrom(inner, steps) })
}

// mayBeDirectory is true of a directory, and of a link that leads to one or to nothing.
func (d directory) mayBeDirectory(entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := fs.Stat(d.files, entry.Name())
	return err != nil || info.IsDir()
}

// countUsers counts the students who have uploads among the entries.
func countUsers(entries []fs.DirEntry, onlySure bool) int {
	users := map[string]bool{}
	for _, entry := range entries {
		if sender := uploader(entry.Name()); sender.isSure() || sender.Platform != "" && !onlySure {
			users[sender.user()] = true
		}
	}
	return len(users)
}

// guess applies the rules that docs/instructors/grading.md lists to a path, whose own name gave named.
// Of one submission that might also be a class, it names what would be the students.
func (f Finder) guess(list classList, named Sender) (isClass bool, mayBeStudents []string) {
	dir, stepsDir := list.dir, list.dir.stepsDir(f.steps)
	isCopy, hasGoMod, inGit := stepsDir != "", dir.holds("go.mod"), dir.holds(".git")
	// withWork leaves out what is named after the kata, which may be the zip that was handed out.
	withWork, anyWork, hasClones := 0, false, false
	for _, entry := range list.students {
		name := entry.Name()
		isKatasOwn := name == stepsDir || name == "docs" || name == "modules" || isPartOfKata(name)
		if isKatasOwn && (isCopy || hasGoMod) {
			continue
		}
		mayBeStudents = append(mayBeStudents, legible(path.Join(list.wrapper, name)))
		hasWork := false
		err := dir.enter(name, func(child directory) error {
			hasWork = f.hasWork(child)
			hasClones = hasClones || child.zipDepth == 0 && child.holds(".git")
			return nil
		})
		hasWork = hasWork || err != nil && !errors.Is(err, errNoDirectory)
		anyWork = anyWork || hasWork
		if hasWork && !kataName.MatchString(name) {
			withWork++
		}
	}
	users := countUsers(list.students, false)
	switch {
	case isCopy && hasGoMod && inGit:
	case countUsers(list.students, true) > 0, users > 1, hasClones && !isCopy:
		isClass = true
	case named.Platform != "" && dir.zipDepth > 0:
	case isCopy, hasGoMod:
		isClass = withWork > 1 && !inGit && isCopy != hasGoMod
	case users > 0:
		isClass = true
	case dir.zipDepth > 0:
		isClass = withWork > 1
	default:
		// A student may have committed the unpacked kata, or handed in the zip that they were given.
		isOneZip := len(list.students) == 1 && IsZip(list.students[0].Name())
		isClass = withWork > 0 || anyWork && !inGit && !isOneZip
	}
	if !anyWork || !isCopy && len(mayBeStudents) < 2 {
		return isClass, nil
	}
	return isClass, mayBeStudents
}

// addClass adds a row for each student of a class, and of each download that lies in it.
func (f Finder) addClass(list classList, classPath string, found *Found) {
	found.Classes = append(found.Classes, legible(classPath))
	for _, other := range list.others {
		found.PassedOver = append(found.PassedOver, legible(path.Join(classPath, other)))
	}
	for _, entry := range list.students {
		name, isDownload := entry.Name(), false
		entryPath, named := path.Join(classPath, list.wrapper, name), uploader(name)
		if !named.isSure() {
			// [Submission.Search] reports what cannot be read.
			_ = list.dir.enter(name, func(dir directory) error {
				var inner classList
				err := inner.readFrom(dir, f.steps)
				isOwnWork := err != nil || inner.dir.holds(".git") || inner.dir.stepsDir(f.steps) != ""
				isDownload = !isOwnWork && countUsers(inner.students, named.Platform != "") > 1
				if isDownload {
					f.addClass(inner, entryPath, found)
				}
				return nil
			})
		}
		if !isDownload {
			student := f.newSubmission(entryPath, list.dir.placeOf(name), entry.IsDir())
			found.Submissions = append(found.Submissions, student)
		}
	}
}

// hasWork reports whether dir holds a copy of the kata, or something unreadable that may be one.
func (f Finder) hasWork(dir directory) bool {
	s := search{steps: f.steps}
	return dir.holds("steps") || s.walk(dir, ".", 0) != nil || s.hasWork()
}
