// Package handin finds students' work as it is handed in: in directories,
// clones and zips, and in the platforms' downloads. It reads a zip within
// limits and never unpacks one.
package handin

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Submission is all that one student or team handed in.
type Submission struct {
	// Name lists the directories and zips that hold its copies. It is a path where two share a name.
	Name   string
	Sender Sender
	Contents

	// dir is the absolute path of the directory that it lies in, and path the way to it from the command line.
	dir, path string
}

// Finder finds submissions, and puts their answers to Exercises into Store.
type Finder struct {
	Exercises []kata.Exercise
	Store     Store
	// Class and One say what each path is. With neither, its content decides.
	Class, One bool
	// Feedback is where pages will be written. Those of an earlier run are no submission.
	Feedback string

	all   []kata.Exercise
	found Found
}

// Found accounts for everything in the paths.
type Found struct {
	Submissions []Submission
	Store       Store
	// Classes lists the paths that were read as a class, and PassedOver the files that are no work.
	Classes, PassedOver []string
}

// Find lists the submissions in the given directories and zips. With no path it returns the checkout's own work.
func (f Finder) Find(checkout kata.Checkout, paths ...string) (_ Found, err error) {
	if f.all, err = checkout.Exercises(); err != nil {
		return Found{}, err
	}
	if len(paths) == 0 {
		tree, err := checkout.Tree()
		if err != nil {
			return Found{}, err
		}
		paths, f.One = []string{tree}, !f.Class
	}
	f.found.Store = f.Store
	for _, given := range paths {
		if err := f.findIn(given); err != nil {
			return Found{}, err
		}
	}
	all := f.found.Submissions
	// A path without work gets a row only beside others, as when `class/*` names it.
	isHandedIn := func(s Submission) bool { return f.Class || f.One || s.hasWork() || s.Sender.Platform != "" }
	if !slices.ContainsFunc(all, isHandedIn) {
		return Found{}, message.GradeNoWork.Err(strconv.Quote(strings.Join(paths, " ")))
	}
	tellApart(all)
	return f.found, nil
}

func (f *Finder) findIn(given string) error {
	absolute, err := filepath.Abs(given)
	if err == nil {
		_, err = os.Stat(given)
	}
	if err != nil {
		return message.GradeCannotOpen.Err(strconv.Quote(given), kata.WithoutPath(err).Error())
	}
	given = filepath.ToSlash(filepath.Clean(given))
	parent, name := directory{path: filepath.Dir(absolute)}, filepath.Base(absolute)
	if name == macMetadata {
		return nil // `class/*` names it too
	}
	// Canvas's form proves nothing, since the download of a course such as CS_101_2026_Fall has it too.
	if platform := senderOf(name).Platform; !f.Class && (platform == Moodle || platform == Blackboard) {
		return f.add(parent, name, given)
	}
	isClass := false
	err = parent.enter(name, func(dir directory) (err error) {
		isClass, err = f.readClass(dir, given)
		return err
	})
	switch _, isBad := errors.AsType[badZip](err); {
	case isBad && !isArchive(name) && !isUpload(name):
		return message.GradeCannotOpen.Err(strconv.Quote(given), err.Error())
	case isClass, err != nil && !isBad:
		return err
	}
	return f.add(parent, name, given)
}

// add joins an entry to all else that its sender has in dir: further uploads, or a zip and its unpacked content.
func (f *Finder) add(dir directory, entry, given string) (err error) {
	if feedback, _ := filepath.Abs(f.Feedback); f.Feedback != "" && feedback == filepath.Join(dir.path, entry) {
		var c Contents
		if err := f.search(&c, dir, entry, entry, 0); err != nil || !c.hasWork() {
			return err
		}
		return message.GradeSameFile.Err("PATH", "--feedback", strconv.Quote(f.Feedback))
	}
	sender := senderOf(entry)
	at := slices.IndexFunc(f.found.Submissions, func(s Submission) bool {
		return s.dir == dir.path && s.Sender.Name == sender.Name && s.Sender.UserID == sender.UserID
	})
	if at < 0 {
		at = len(f.found.Submissions)
		f.found.Submissions = append(f.found.Submissions, Submission{Sender: sender, dir: dir.path})
	}
	s := &f.found.Submissions[at]
	s.Sender.Late = s.Sender.Late || sender.Late
	name, copiesBefore := legible(archiveExtension.ReplaceAllString(entry, "")), len(s.Copies)
	switch {
	case isArchive(entry):
		err = f.search(&s.Contents, dir, entry, entry, 0)
	case !isUpload(entry), dir.isContainer(entry):
		err = f.search(&s.Contents, dir, entry, ".", 0)
	case kata.IsLearnerFile(entry):
		s.Loose = append(s.Loose, legible(entry))
	default:
		f.found.PassedOver = append(f.found.PassedOver, legible(given))
	}
	if copiesBefore == 0 {
		s.Name, s.path = name, given
	} else if len(s.Copies) > copiesBefore && !strings.HasSuffix(s.Name, name) {
		// Two students' own names, such as hw_1_204_ann and hw_1_317_bo, can look like one sender's uploads.
		s.Name += " + " + name
	}
	return err
}

// tellApart names submissions by their paths where they share a name.
func tellApart(all []Submission) {
	uses := map[string]int{}
	for _, s := range all {
		uses[s.Name]++
	}
	for i, s := range all {
		if uses[s.Name] > 1 {
			all[i].Name = legible(s.path)
		}
	}
}
