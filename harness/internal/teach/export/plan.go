package export

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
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
	// setAside saves an edited file with which the kata might not compile, and then refreshes or removes it.
	setAside = message.UpdateSetAside
	// kept is for a file whose newer version would cost the student an edit.
	kept     = message.UpdateKept
	noAction message.Text
)

type change struct {
	name   string
	action message.Text
}

// planner decides what to do with each file of a student's copy. It writes nothing.
type planner struct {
	student *os.Root
	fresh   kata.Files
	// given lists what this student was handed, and known every version that anyone was.
	given, known pristine.List
	// attempted lists the exercises that the student has worked on.
	attempted []kata.Exercise
}

func newPlanner(checkout kata.Checkout, student *os.Root) (planner, error) {
	manifest := filepath.Join(student.Name(), manifestFile)
	fresh, freshErr := Students(checkout)
	given, givenErr := pristine.Read(manifest)
	known, knownErr := pristine.Read(checkout.Path(pristine.EarlierFile), manifest)
	exercises, err := checkout.Exercises()
	if err := cmp.Or(freshErr, givenErr, knownErr, err); err != nil {
		return planner{}, err
	}
	if len(given) == 0 { // a copy of the first release has no manifest, and the oldest version of each file
		for name, digests := range known {
			given[name] = digests[:1]
		}
	}
	known.Add(".", fresh)
	attempted := slices.DeleteFunc(exercises, func(exercise kata.Exercise) bool {
		return !known.Attempted(exercise, kata.ReadSnapshot(student.Name(), exercise.Dir()))
	})
	return planner{student, fresh, given, known, attempted}, nil
}

// plan looks at every file that was ever handed out, and at the student's own Go in the harness.
func (p planner) plan() ([]change, error) {
	names := slices.Collect(maps.Keys(p.known))
	err := fs.WalkDir(p.student.FS(), "harness", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && path.Ext(name) == ".go" {
			names = append(names, name)
		}
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	slices.Sort(names)
	var changes []change
	editedSpecs := p.dirsWithEditedSpecs()
	for _, name := range slices.Compact(names) {
		action, err := p.decide(name)
		if err != nil {
			return nil, err
		}
		// The specs of an exercise compile only together, so an edited one holds back the rest.
		// The new manifest goes on listing them, or the next update would take them for edited too.
		isBesideEditedSpec := path.Ext(name) == ".go" && editedSpecs[path.Dir(name)]
		if isBesideEditedSpec && action != noAction && action != setAside {
			action = kept
			heldBack := pristine.List{name: p.known[name]}
			p.fresh[manifestFile] = append(p.fresh[manifestFile], heldBack.Format("Held back.")...)
		}
		if action != noAction && name != manifestFile {
			changes = append(changes, change{name, action})
		}
	}
	return changes, nil
}

func (p planner) dirsWithEditedSpecs() map[string]bool {
	dirs := map[string]bool{}
	for name := range p.fresh {
		content, err := p.student.ReadFile(name)
		isSpec := path.Ext(name) == ".go" && !isProgram(name)
		if isSpec && err == nil && !p.known.Has(name, content) {
			dirs[path.Dir(name)] = true
		}
	}
	return dirs
}

func (p planner) decide(name string) (message.Text, error) {
	fresh, isShipped := p.fresh[name]
	info, err := p.student.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && isShipped && !p.wasDeletedOnPurpose(name):
		return added, nil
	case errors.Is(err, fs.ErrNotExist):
		return noAction, nil
	case err != nil:
		return noAction, err
	case !info.Mode().IsRegular():
		return p.keep(name), nil
	}
	content, err := p.student.ReadFile(name)
	if err != nil {
		return noAction, err
	}
	isUntouched := p.known.Has(name, content)
	switch {
	case isShipped && pristine.Same(content, fresh):
		return noAction, nil
	case isShipped && isUntouched:
		return refreshed, nil
	case isUntouched && !p.mayBePartOfAnswer(name):
		return removed, nil
	case isProgram(name), !isShipped && path.Ext(name) == ".go":
		return setAside, nil
	default:
		return p.keep(name), nil
	}
}

// keep reports an edited file only if the student misses a newer version by keeping it.
func (p planner) keep(name string) message.Text {
	if fresh, isShipped := p.fresh[name]; isShipped && !p.given.Has(name, fresh) {
		return kept
	}
	return noAction
}

// wasDeletedOnPurpose is true of a missing file whose return would do harm: it
// would declare things twice in an answer, or run a workflow that the class does not use.
func (p planner) wasDeletedOnPurpose(name string) bool {
	return p.given[name] != nil && (p.mayBePartOfAnswer(name) || strings.HasPrefix(name, ".github/"))
}

func (p planner) mayBePartOfAnswer(name string) bool {
	return slices.ContainsFunc(p.attempted, func(exercise kata.Exercise) bool {
		inside, isInside := strings.CutPrefix(name, exercise.Dir()+"/")
		return isInside && !specsAndPages.MatchString(inside)
	})
}

// isProgram reports whether a file is part of the harness, which compiles only as a whole.
func isProgram(name string) bool {
	return name == "go.mod" || name == "go.sum" || strings.HasPrefix(name, "harness/") && path.Ext(name) == ".go"
}
