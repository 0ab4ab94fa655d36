package export

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/pristine"
)

// An action is known by the heading under which the report lists it.
var (
	added     = message.UpdateAdded
	refreshed = message.UpdateRefreshed
	removed   = message.UpdateRemoved
	// setAside saves a file, and then refreshes or removes it.
	setAside = message.UpdateSetAside
	kept     = message.UpdateKept
	leftOut  = message.UpdateLeftOut
	noAction message.Text
)

var (
	machinery = regexp.MustCompile(`^(harness|vendor)/`)
	stepSpec  = regexp.MustCompile(`^steps/.*_test\.go$`)
	// program is what compiles only as a whole: the harness, its libraries and the specs.
	program = regexp.MustCompile(`\.go$|^go\.(mod|sum)$|^vendor/`)
)

type change struct {
	name   string
	action message.Text
}

// planner decides what to do with each file of a student's copy. It writes nothing.
type planner struct {
	student *os.Root
	fresh   kata.Files
	// given is the copy's own manifest, which may be empty. known adds the fresh files and all earlier starters.
	given, known pristine.List
	// attempted lists the exercises that the student has worked on.
	attempted []kata.Exercise
}

// plan returns the changes that bring the student's copy up to the fresh files.
func plan(checkout kata.Checkout, student *os.Root, fresh kata.Files) ([]change, error) {
	manifest := filepath.Join(student.Name(), manifestFile)
	given, givenErr := pristine.Read(manifest)
	known, knownErr := pristine.Read(checkout.Path(pristine.EarlierFile), manifest)
	exercises, err := checkout.Exercises()
	if err := cmp.Or(givenErr, knownErr, err); err != nil {
		return nil, err
	}
	known.Add(".", fresh)
	attempted := slices.DeleteFunc(exercises, func(exercise kata.Exercise) bool {
		return !known.Attempted(exercise, kata.ReadSnapshot(student.Name(), exercise.Dir()))
	})
	p := planner{student, fresh, given, known, attempted}
	var changes []change
	for _, name := range p.filesToConsider() {
		action, err := p.decide(name)
		if err != nil {
			return nil, err
		}
		if action != noAction && name != manifestFile {
			changes = append(changes, change{name, action})
		}
	}
	return changes, nil
}

func (p planner) hasManifest() bool { return len(p.given) > 0 }

// filesToConsider returns the known files, and the machinery that might not compile with them.
// Without a manifest, any machinery and any spec may be left over from an old kata.
func (p planner) filesToConsider() []string {
	names := slices.Collect(maps.Keys(p.known))
	// The walk passes over what it cannot read.
	_ = fs.WalkDir(p.student.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		isInTheWay := machinery.MatchString(name) && program.MatchString(name)
		mayBeOld := !p.hasManifest() && (machinery.MatchString(name) || stepSpec.MatchString(name))
		if err == nil && entry.Type().IsRegular() && (isInTheWay || mayBeOld) {
			names = append(names, name)
		}
		return nil
	})
	slices.Sort(names)
	return slices.Compact(names)
}

func (p planner) decide(name string) (message.Text, error) {
	fresh, isShipped := p.fresh[name]
	// A class has its own settings in its workflow, or has deleted it so as not to run it.
	isStudents := p.isPartOfAnswer(name) || isWorkflow(name)
	info, err := p.student.Lstat(name)
	switch isMissing := errors.Is(err, fs.ErrNotExist); {
	case isMissing && !isShipped:
		return noAction, nil
	case isMissing && isStudents && (p.given[name] != nil || !p.hasManifest()):
		return leftOut, nil
	case isMissing:
		return added, nil
	case err != nil:
		return noAction, err
	case !info.Mode().IsRegular():
		return p.keep(name), nil
	}
	content, err := p.student.ReadFile(name)
	switch isUntouched := p.known.Has(name, content); {
	case err != nil, isShipped && pristine.Same(content, fresh), !isShipped && p.isPartOfAnswer(name):
		return noAction, err
	case !isUntouched && (isStudents || p.hasManifest() && !program.MatchString(name)):
		return p.keep(name), nil
	case !isUntouched, !p.hasManifest():
		return setAside, nil
	case isShipped:
		return refreshed, nil
	default:
		return removed, nil
	}
}

// keep reports an edited file if the kata has a newer version of it. It always reports a workflow.
func (p planner) keep(name string) message.Text {
	if fresh, isShipped := p.fresh[name]; isShipped && (!p.given.Has(name, fresh) || isWorkflow(name)) {
		return kept
	}
	return noAction
}

// isPartOfAnswer reports whether name is a learner's file of an exercise that the student has worked on.
func (p planner) isPartOfAnswer(name string) bool {
	return slices.ContainsFunc(p.attempted, func(exercise kata.Exercise) bool {
		inside, isInside := strings.CutPrefix(name, exercise.Dir()+"/")
		return isInside && !specsAndPages.MatchString(inside)
	})
}

func isWorkflow(name string) bool { return strings.HasPrefix(name, ".github/") }
