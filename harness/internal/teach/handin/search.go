package handin

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strconv"

	"tfkata/harness/internal/message"
)

// How far one submission is searched.
const (
	// maxDepth counts the directories above steps, from the top of the submission or of a zip in it.
	maxDepth  = 3
	maxZips   = 10
	maxCopies = 10
)

// Contents is what a submission holds.
type Contents struct {
	// Copies lists the copies of the kata. One at the very top comes first.
	Copies []Copy
	// BadZips says, of each zip that cannot be used, which it is and why.
	BadZips []string
	// Repository is the git repository of the submission or of its first copy, if there is one.
	Repository Repository
}

// Copy is a directory that holds steps.
type Copy struct {
	// Path leads to it from the top of the submission, which is ".".
	Path  string
	place place
}

// Open calls use with the copy, which is valid only during that call. An error
// that is no [*BadZip] is the grader's own.
func (c Copy) Open(use func(Directory) error) error { return c.place.open(use) }

// Search looks through a submission. An error is the grader's own, such as a lack of permission.
func (s Submission) Search() (Contents, error) {
	var found search
	for i, at := range s.places {
		label := "."
		if i > 0 {
			label = "../" + path.Base(path.Join(filepath.ToSlash(at.onDisk), path.Join(at.inZip...)))
		}
		if err := found.settle(label, at.open(func(dir Directory) error { return found.walk(dir, label, 0) })); err != nil {
			return Contents{}, err
		}
	}
	return found.Contents, nil
}

type search struct {
	Contents
	zips int
}

func (s *search) walk(dir Directory, label string, depth int) error {
	isCopy := dir.holds("steps")
	if len(s.Copies) == 0 && (isCopy || label == ".") && dir.holds(".git") {
		s.Repository = dir.repository()
	}
	if isCopy {
		s.Copies = append(s.Copies, Copy{legible(label), dir.place})
	}
	entries, err := dir.list()
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, childDepth := entry.Name(), depth+1
		switch {
		case len(s.Copies) >= maxCopies:
			return nil
		case entry.Type().IsRegular() && isArchive(name):
			if s.zips++; s.zips == maxZips+1 {
				s.BadZips = append(s.BadZips, message.ZipTooMany.With(strconv.Itoa(maxZips)))
			}
			if childDepth = 0; s.zips > maxZips {
				continue
			}
		case !entry.IsDir(), childDepth > maxDepth, isCopy && isPartOfKata(name):
			continue
		}
		childLabel := path.Join(label, name)
		if err := s.settle(childLabel, dir.enter(name, func(child Directory) error { return s.walk(child, childLabel, childDepth) })); err != nil {
			return err
		}
	}
	return nil
}

func isPartOfKata(name string) bool { return name == "harness" || name == "vendor" }

// settle notes an error that is the submission's, and gives back one that is the grader's.
func (s *search) settle(label string, err error) error {
	bad, isBad := errors.AsType[*BadZip](err)
	switch {
	case isBad:
		s.BadZips = append(s.BadZips, bad.At(label))
	case !errors.Is(err, errNoDirectory):
		return err
	}
	return nil
}

// At words the problem for a zip at the given path inside a submission.
func (b *BadZip) At(label string) string {
	if label == "." {
		return b.Error()
	}
	return fmt.Sprintf("%s: %s", legible(label), b)
}
