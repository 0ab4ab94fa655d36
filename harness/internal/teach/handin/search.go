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
	// maxDepth counts the directories above steps, from the top of the submission or of a zip in it.
	maxDepth = 3
	// maxEach bounds the copies, and the zips.
	maxEach = 10
)

// Contents is what a submission holds.
type Contents struct {
	// Copies lists the copies of the kata. One at the very top comes first.
	Copies []Copy
	// BadZips says, of each zip that cannot be used, which it is and why.
	BadZips []string
	// PastLimit names the limit, if there are more copies or zips.
	PastLimit string
	// MayHoldWork is true where Terraform files were seen, or directories too deep to search.
	MayHoldWork bool
	// Repository is the git repository of the submission or of its first copy, if there is one.
	Repository Repository
}

func (c Contents) hasWork() bool { return len(c.Copies)+len(c.BadZips) > 0 }

// Copy is a directory that holds the steps.
type Copy struct {
	// Path leads to it from the top of the submission, which is ".".
	Path string
	// StepsDir is "steps" in any case, or "." where the steps lie in the copy itself.
	StepsDir string
	place    place
}

// Search looks through a submission. An error is the grader's own, such as a lack of permission.
func (s Submission) Search() (Contents, error) {
	found := search{steps: s.steps}
	for i, at := range s.places {
		label := "."
		if i > 0 {
			label = "../" + path.Base(at.String())
		}
		err := at.open(func(dir directory) error { return found.walk(dir, label, 0) })
		if err := found.settle(label, err); err != nil {
			return Contents{}, err
		}
	}
	return found.Contents, nil
}

type search struct {
	Contents
	steps []kata.Exercise
	zips  int
}

func (s *search) walk(dir directory, label string, depth int) error {
	stepsDir := dir.stepsDir(s.steps)
	isStepsOfACopy := slices.ContainsFunc(s.Copies, func(c Copy) bool {
		return path.Join(c.Path, c.StepsDir) == legible(label)
	})
	isCopy := stepsDir != "" && (stepsDir != "." || !isStepsOfACopy)
	if len(s.Copies) == 0 && (isCopy || label == ".") && dir.holds(".git") {
		s.Repository = dir.repository()
	}
	if isCopy {
		if !s.admits(len(s.Copies) + 1) {
			return nil
		}
		s.Copies = append(s.Copies, Copy{legible(label), stepsDir, dir.place})
	}
	hasKataFiles := isCopy || dir.holds("go.mod")
	for _, entry := range dir.entries {
		name, childDepth := entry.Name(), depth+1
		switch {
		case strings.HasPrefix(name, "."), hasKataFiles && isPartOfKata(name):
			continue
		case entry.Type().IsRegular() && isArchive(name):
			childDepth = 0
			s.zips++
			if !s.admits(s.zips) {
				continue
			}
		case !entry.IsDir(), childDepth > maxDepth:
			s.MayHoldWork = s.MayHoldWork || entry.IsDir() || kata.IsLearnerFile(name)
			continue
		}
		childLabel := path.Join(label, name)
		err := dir.enter(name, func(child directory) error { return s.walk(child, childLabel, childDepth) })
		if err := s.settle(childLabel, err); err != nil {
			return err
		}
	}
	return nil
}

// admits reports whether the search may go on to the copy or the zip of this number.
func (s *search) admits(number int) bool {
	if number > maxEach {
		s.PastLimit = message.GradeTooMany.With(strconv.Itoa(maxEach))
	}
	return number <= maxEach
}

// stepsDir gives the [Copy.StepsDir] of d, or "" if it is no copy.
func (d directory) stepsDir(steps []kata.Exercise) string {
	if d.holds("steps") {
		return "steps"
	}
	found := ""
	for _, entry := range d.entries {
		switch {
		case !entry.IsDir():
		case strings.EqualFold(entry.Name(), "steps"):
			return entry.Name()
		case slices.Contains(steps, kata.Exercise(entry.Name())):
			found = "."
		}
	}
	return found
}

// isPartOfKata is true of the directories that hold nobody's work, even where they have the names of steps.
func isPartOfKata(name string) bool {
	return name == "harness" || name == "vendor" || name == "solutions"
}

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
