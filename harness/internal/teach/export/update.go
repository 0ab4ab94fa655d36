package export

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Updated is what [Update] did.
type Updated struct {
	changes []change
	// savedIn is the directory, inside the copy, for what is set aside.
	savedIn string
}

// Update brings the students' copy in dir up to the checkout, and loses nothing
// that the student wrote. Each file is replaced in one step and the manifest
// last, so after an interruption another run does the rest. A copy that has
// the Go libraries gets the new ones, as does any copy if vendor is true.
func Update(ctx context.Context, checkout kata.Checkout, dir string, vendor bool) (Updated, error) {
	student, err := openCopy(checkout, dir)
	if err != nil {
		return Updated{}, err
	}
	defer student.Close()
	fresh, err := Students(checkout)
	if _, vendorErr := student.Stat(vendorList); err == nil && (vendor || vendorErr == nil) {
		err = addVendor(ctx, checkout, fresh)
	}
	if err != nil {
		return Updated{}, err
	}
	u := updater{student, fresh, Updated{savedIn: ".kata/saved/update/" + time.Now().Format("20060102-150405.000")}}
	changes, err := plan(checkout, student, fresh)
	for _, change := range changes {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = u.apply(change)
		}
	}
	if err == nil {
		err = u.write(manifestFile, manifestOf(u.fresh))
	}
	if err != nil {
		return u.Updated, message.UpdateStopped.Err(strconv.Quote(dir), err.Error())
	}
	return u.Updated, nil
}

// Conclusion returns the sentence that ends the report.
func (u Updated) Conclusion() message.Text {
	if slices.ContainsFunc(u.changes, func(c change) bool { return c.action != kept && c.action != leftOut }) {
		return message.UpdateDone
	}
	return message.UpdateNotNeeded
}

// String lists the files by action. Where many are machinery, those are only counted.
func (u Updated) String() (report string) {
	const mostListed = 10
	for _, action := range []message.Text{added, refreshed, removed, setAside, kept, leftOut} {
		var names []string
		for _, change := range u.changes {
			if change.action == action {
				names = append(names, console.PrintableLine(change.name))
			}
		}
		others := slices.DeleteFunc(slices.Clone(names), machinery.MatchString)
		if count := len(names) - len(others); count > mostListed {
			names = slices.Concat(others, []string{message.UpdateInHarness.With(strconv.Itoa(count))})
		}
		if len(names) > 0 {
			report += action.With(u.savedIn) + "\n  " + strings.Join(names, "\n  ") + "\n"
		}
	}
	return report
}

// openCopy refuses a directory that is no students' copy.
func openCopy(checkout kata.Checkout, dir string) (*os.Root, error) {
	found, err := kata.Find(dir)
	switch {
	case err != nil, !isSameFile(dir, string(found)):
		return nil, message.UpdateNotACopy.Err(strconv.Quote(dir))
	case isSameFile(dir, string(checkout)):
		return nil, message.UpdateItself.Err(strconv.Quote(dir))
	}
	if _, err := os.Stat(found.Path("solutions/targets.mk")); err == nil {
		return nil, message.UpdateFullClone.Err(strconv.Quote(dir))
	}
	return os.OpenRoot(string(found))
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

type updater struct {
	student *os.Root
	fresh   kata.Files
	Updated
}

func (u *updater) apply(change change) (err error) {
	if change.action == setAside {
		var old []byte
		if old, err = u.student.ReadFile(change.name); err == nil {
			err = u.write(path.Join(u.savedIn, change.name), old)
		}
	}
	fresh, isShipped := u.fresh[change.name]
	switch {
	case change.action == kept && isWorkflow(change.name):
		// The manifest omits it, so that the next update adds the new version once the student has moved theirs.
		delete(u.fresh, change.name)
	case err != nil, change.action == kept, change.action == leftOut:
	case isShipped:
		err = u.write(change.name, fresh)
	default:
		err = u.remove(change.name)
	}
	if err == nil {
		u.changes = append(u.changes, change)
	}
	return err
}

// write replaces a file in one step. It fails if a link on the way leads out of the copy.
func (u *updater) write(name string, content []byte) error {
	const stagedFile = ".kata/new-file" // so that a killed run leaves nothing among the student's files
	err := cmp.Or(u.student.MkdirAll(path.Dir(name), 0o777), u.student.MkdirAll(path.Dir(stagedFile), 0o777))
	if err == nil {
		err = kata.ReplaceFile(filepath.Join(u.student.Name(), stagedFile), bytes.NewReader(content), 0o644)
	}
	if err != nil {
		return err
	}
	return u.student.Rename(stagedFile, name)
}

// remove also removes the directories that it leaves empty.
func (u *updater) remove(name string) error {
	if err := u.student.Remove(name); err != nil {
		return err
	}
	if parent, err := u.student.Lstat(path.Dir(name)); err == nil && parent.IsDir() {
		_ = u.remove(path.Dir(name)) // fails unless it is empty
	}
	return nil
}
