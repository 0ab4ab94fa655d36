package handin

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// How far one submission is searched.
const (
	// maxDepth counts the directories above a copy, from the top of the submission or of a zip in it.
	maxDepth = 3
	// maxEach bounds the copies, and the zips.
	maxEach = 10
)

// Contents is what a submission holds.
type Contents struct {
	// Copies lists the copies of the kata. One at the very top comes first.
	Copies []Copy
	// Unread gives the reason for each archive that was not read.
	Unread []string
	// Loose lists the Terraform files outside the copies, and the directories that lie too deep to search.
	Loose []string
	// Repository is the first that the search met.
	Repository

	zips int
}

func (c *Contents) hasWork() bool { return len(c.Copies)+len(c.Unread) > 0 || c.isClone }

// search adds an entry of parent to c. An error is the grader's own, such as a lack of permission.
func (f *Finder) search(c *Contents, parent directory, name, label string, depth int) error {
	if isArchive(name) {
		c.zips, depth = c.zips+1, 0
	}
	var err error = badZip{message.GradeTooMany.Err(strconv.Itoa(maxEach))}
	if c.zips <= maxEach && len(c.Copies) < maxEach {
		err = parent.enter(name, func(dir directory) error { return f.walk(c, dir, label, depth) })
	}
	if bad, isBad := errors.AsType[badZip](err); isBad {
		c.Unread, err = append(c.Unread, legible(label)+": "+bad.Error()), nil
	}
	return err
}

func (f *Finder) walk(c *Contents, dir directory, label string, depth int) error {
	if !c.isClone && dir.holds(".git") {
		c.Repository = dir.repository()
	}
	paths, parts := f.exercisesIn(dir)
	if len(paths) > 0 {
		answers, err := f.readAnswers(dir, paths)
		if err != nil {
			return err
		}
		c.Copies = append(c.Copies, Copy{legible(label), answers})
	}
	for _, entry := range dir.entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."), slices.Contains(parts, name), len(c.Unread) > maxEach:
		case entry.IsDir() && depth < maxDepth, entry.Type().IsRegular() && isArchive(name):
			if err := f.search(c, dir, name, path.Join(label, name), depth+1); err != nil {
				return err
			}
		case entry.IsDir(), kata.IsLearnerFile(name):
			c.Loose = append(c.Loose, legible(path.Join(label, name)))
		}
	}
	return nil
}
