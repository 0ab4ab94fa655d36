package handin

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
)

// readClass adds a submission for each student in dir if it is a class, and reports whether it is.
// Even an empty directory gets a row, so that nobody is lost.
func (f *Finder) readClass(dir directory, given string) (isClass bool, err error) {
	// Zipping a directory wraps its content in one more.
	paths, _ := f.exercisesIn(dir)
	if dir.zipDepth > 0 && len(dir.entries) == 1 && len(paths) == 0 {
		if only := dir.entries[0]; only.IsDir() && !isUpload(only.Name()) {
			err = dir.enter(only.Name(), func(inner directory) (err error) {
				isClass, err = f.readClass(inner, path.Join(given, only.Name()))
				return err
			})
			return isClass, err
		}
	}
	if isClass, err = f.isClass(dir, given); !isClass {
		return false, err
	}
	f.found.Classes = append(f.found.Classes, legible(given))
	for _, entry := range dir.entries {
		if name := entry.Name(); !isUpload(name) && !dir.isContainer(name) {
			f.found.PassedOver = append(f.found.PassedOver, legible(path.Join(given, name)))
		} else if err := f.add(dir, name, path.Join(given, name)); err != nil {
			return true, err
		}
	}
	return true, nil
}

// isClass asks whether dir has work of its own, and whether its entries have any. It never chooses between the two.
func (f *Finder) isClass(dir directory, given string) (bool, error) {
	if f.Class || f.One {
		return f.Class, nil
	}
	paths, parts := f.exercisesIn(dir)
	isOne, isClass := len(paths) > 0 || dir.holds(".git"), false
	for _, entry := range dir.entries {
		switch name := entry.Name(); {
		case isUpload(name):
			isClass = true
		case slices.Contains(parts, name), !dir.isContainer(name):
		case kataName.MatchString(name):
			isOne = true
		case !isClass:
			var c Contents
			isClass = f.search(&c, dir, name, name, 0) != nil || c.hasWork()
		}
	}
	if isOne && isClass {
		return false, message.GradeClassOrOne.Err(strconv.Quote(given))
	}
	return isClass, nil
}

// isContainer reports whether an entry is a visible archive or directory, or a link that leads nowhere.
func (d directory) isContainer(name string) bool {
	info, err := d.stat(name)
	return (isUpload(name) || !strings.HasPrefix(name, ".")) && (err != nil || info.IsDir() || isArchive(name))
}
