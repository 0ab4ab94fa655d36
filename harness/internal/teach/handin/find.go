// Package handin finds students' work as it is handed in: in directories,
// clones and zips, and in the platforms' downloads. It reads a zip within
// limits and never unpacks one.
package handin

import (
	"cmp"
	"errors"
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
	Name   string
	Sender Sender
	// Twins names the other submissions that Canvas has from the same student.
	Twins []string
	// MayBeStudents lists what would have rows of its own, if this were a class after all.
	MayBeStudents []string

	// path is the way to it from the command line.
	path string
	// places holds one place, or a directory and the zip of the same name beside it.
	places []place
	steps  []kata.Exercise
}

// Finder finds submissions.
type Finder struct {
	// Class and One say what each path is. With neither, its content decides.
	Class, One bool
	// Feedback is where pages will be written. Those of an earlier run are no student.
	Feedback string

	// steps are the kata's, by whose names a copy without a steps directory is known.
	steps []kata.Exercise
}

// Found accounts for everything in the paths.
type Found struct {
	Submissions []Submission
	// Classes lists the paths that were read as a class, and PassedOver what they hold besides submissions.
	Classes, PassedOver []string

	hasWork bool
}

// Find lists the submissions in the given directories and zips, each once. With none it gives the checkout's own work.
func (f Finder) Find(checkout kata.Checkout, paths ...string) (found Found, err error) {
	if f.Class && f.One {
		return Found{}, message.GradeClassOrOne.Err()
	}
	if f.steps, err = checkout.Steps(); err != nil {
		return Found{}, err
	}
	if len(paths) == 0 {
		tree, err := checkout.Tree()
		if err != nil {
			return Found{}, err
		}
		paths, f.One = []string{tree}, true
	}
	for _, given := range paths {
		if filepath.Base(given) == macMetadata {
			continue // `class/*` names it too
		}
		if err := f.findIn(given, &found); err != nil {
			return Found{}, err
		}
	}
	if err := f.dropFeedback(&found); err != nil {
		return Found{}, err
	}
	if !found.hasWork || len(found.Submissions) == 0 {
		return Found{}, message.GradeNoWork.Err(strconv.Quote(strings.Join(paths, " ")))
	}
	found.Submissions = mergeRepeats(found.Submissions)
	tellApart(found.Submissions)
	return found, nil
}

// findIn takes a path that holds no work for one submission, since it may stand among real ones, as `class/*` gives.
func (f Finder) findIn(given string, found *Found) error {
	info, err := os.Stat(given)
	if err != nil {
		return message.GradeCannotOpen.Err(strconv.Quote(given), kata.WithoutPath(err).Error())
	}
	absolute, err := filepath.Abs(given)
	if err != nil {
		return err
	}
	whole := f.newSubmission(filepath.ToSlash(filepath.Clean(given)), place{onDisk: absolute}, info.IsDir())
	named := uploader(filepath.Base(absolute))
	if !info.IsDir() && !isArchive(absolute) && named.Platform == "" {
		return message.GradeCannotOpen.Err(strconv.Quote(given), errOtherFormat.Error())
	}
	isClass := false
	err = whole.places[0].open(func(dir directory) error {
		var list classList
		if err := list.readFrom(dir, f.steps); err != nil {
			return err
		}
		if !f.Class && !f.One && !named.isSure() {
			isClass, whole.MayBeStudents = f.guess(list, named)
		}
		isClass = isClass || f.Class
		if isClass {
			f.addClass(list, whole.path, found)
		}
		isOwnWork := named.Platform != "" || dir.holds(".git") || dir.holds("go.mod")
		found.hasWork = found.hasWork || isClass || isOwnWork || f.hasWork(dir)
		return nil
	})
	if _, isBad := errors.AsType[*BadZip](err); isBad {
		found.hasWork, err = true, nil // its row will say what is wrong with it
	}
	if !isClass {
		found.Submissions = append(found.Submissions, whole)
	}
	return err
}

func (f Finder) newSubmission(givenPath string, at place, isDir bool) Submission {
	parent, name := path.Split(at.String())
	sender := senderOf(path.Base(parent), name)
	if !isDir {
		name = archiveExtension.ReplaceAllString(name, "")
	}
	return Submission{Name: legible(name), Sender: sender, path: givenPath, places: []place{at}, steps: f.steps}
}

// dropFeedback fails where the pages would replace a zip that holds work.
func (f Finder) dropFeedback(found *Found) error {
	if f.Feedback == "" {
		return nil
	}
	feedback, err := filepath.Abs(f.Feedback)
	found.Submissions = slices.DeleteFunc(found.Submissions, func(s Submission) bool {
		if s.places[0].onDisk != feedback {
			return false
		}
		contents, _ := s.Search() // what cannot be read cannot be replaced either
		if contents.hasWork() && IsZip(feedback) {
			err = message.GradeSameFile.Err("PATH", "--feedback", strconv.Quote(f.Feedback))
		}
		return !contents.hasWork()
	})
	return err
}

// mergeRepeats drops a submission that was named twice. It joins a zip to the
// directory that it was unpacked into, and all that Moodle has from one student.
func mergeRepeats(all []Submission) (merged []Submission) {
	indexOf := map[string]int{}
	for _, submission := range all {
		at := submission.places[0]
		dir, name := path.Split(at.String())
		key := dir + cmp.Or(moodleName.FindString(name), archiveExtension.ReplaceAllString(name, ""))
		i, isRepeat := indexOf[key]
		switch {
		case !isRepeat:
			indexOf[key] = len(merged)
			merged = append(merged, submission)
		case !slices.Contains(merged[i].places, at):
			merged[i].places = append(merged[i].places, at)
		}
	}
	return merged
}

// tellApart names submissions by their paths where they share a name, and notes those that share a sender.
func tellApart(all []Submission) {
	before := slices.Clone(all)
	for i, one := range before {
		for j, other := range before {
			if i == j {
				continue
			}
			if one.Name == other.Name {
				all[i].Name = legible(one.path)
			}
			if one.Name == other.Name && one.Sender.Platform == "" {
				// In ann/tfkata and bob/tfkata it is the directory that names the student.
				all[i].Sender.Name = path.Base(path.Dir(one.path)) + " - " + one.Sender.Name
			}
			onCanvas := one.Sender.Platform == Canvas && other.Sender.Platform == Canvas
			if onCanvas && one.Sender.user() == other.Sender.user() && path.Dir(one.path) == path.Dir(other.path) {
				all[i].Twins = append(all[i].Twins, other.Name)
			}
		}
	}
}
