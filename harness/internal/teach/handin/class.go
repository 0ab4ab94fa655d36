package handin

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// classList is what a directory or a zip holds, if it is taken for a class.
type classList struct {
	// dir holds the students. It lies at wrapper, since zipping a directory wraps its content in one more.
	dir     directory
	wrapper string
	// students would each be a submission. Even an empty directory or a broken link is one, so that nobody is lost.
	students []fs.DirEntry
	// others has the paths of the rest.
	others []string
}

func (f Finder) listClass(dir directory) (classList, error) {
	list := classList{dir: dir, wrapper: "."}
	for {
		students, others, err := list.dir.students()
		if err != nil {
			return classList{}, err
		}
		list.students = students
		for _, name := range others {
			list.others = append(list.others, path.Join(list.wrapper, name))
		}
		if dir.zipDepth == 0 || len(students) != 1 || list.dir.stepsDir(f.steps) != "" {
			return list, nil
		}
		name := students[0].Name()
		if !students[0].IsDir() || uploader(name).isSure() {
			return list, nil
		}
		list.wrapper = path.Join(list.wrapper, name)
		if list.dir, err = list.dir.enterInZip(name); err != nil {
			return classList{}, err
		}
	}
}

func (d directory) students() (students []fs.DirEntry, others []string, err error) {
	entries, err := d.list()
	hasRow := map[string]bool{}
	var loose []fs.DirEntry
	for _, entry := range entries {
		sender := uploader(entry.Name())
		isHidden := strings.HasPrefix(entry.Name(), ".") && sender.Platform == ""
		if isHidden || !isArchive(entry.Name()) && !d.mayBeDirectory(entry) {
			loose = append(loose, entry)
			continue
		}
		students = append(students, entry)
		hasRow[sender.user()] = true
	}
	// In a download, a student who uploaded no zip has only loose files.
	mayBeDownload := len(students) == 0 || countUsers(students, false) > 0
	for _, entry := range loose {
		sender := uploader(entry.Name())
		isUpload := sender.isSure() || sender.Platform != "" && mayBeDownload
		if isUpload && !hasRow[sender.user()] {
			students = append(students, entry)
			hasRow[sender.user()] = true
		} else {
			others = append(others, entry.Name())
		}
	}
	slices.SortFunc(students, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return students, others, err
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
				inner, err := f.listClass(dir)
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
