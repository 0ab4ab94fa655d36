package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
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

// stagedVendor holds the new Go libraries until they are complete.
const stagedVendor = ".kata/vendor-new"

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
	planner, err := newPlanner(checkout, student)
	if err != nil {
		return Updated{}, err
	}
	u := updater{planner, Updated{savedIn: ".kata/saved/update/" + time.Now().Format("20060102-150405.000")}}
	changes, err := u.plan()
	if err == nil && (vendor || u.has("vendor/modules.txt") || u.has(stagedVendor)) {
		err = u.refreshVendor(ctx, checkout)
	}
	for _, change := range changes {
		err = cmp.Or(err, ctx.Err())
		if err == nil {
			err = u.apply(change)
		}
	}
	if err == nil {
		err = cmp.Or(u.removeDrafts(), u.write(manifestFile, u.fresh[manifestFile]))
	}
	if err != nil {
		return u.Updated, message.UpdateStopped.Err(strconv.Quote(dir), err.Error())
	}
	return u.Updated, nil
}

// Changed reports whether any file was written or removed.
func (u Updated) Changed() bool {
	return slices.ContainsFunc(u.changes, func(c change) bool { return c.action != kept })
}

// String lists the files by action. Those of the harness are only counted, unless the student edited them.
func (u Updated) String() (report string) {
	for _, action := range []message.Text{added, refreshed, removed, setAside, kept} {
		list, inHarness := "", 0
		for _, change := range u.changes {
			switch {
			case change.action != action:
			case strings.HasPrefix(change.name, "harness/") && action != setAside && action != kept:
				inHarness++
			default:
				list += "  " + console.PrintableLine(change.name) + "\n"
			}
		}
		if inHarness > 0 {
			list += "  " + message.UpdateInHarness.With(strconv.Itoa(inHarness)) + "\n"
		}
		if list != "" {
			report += action.With(u.savedIn) + "\n" + list
		}
	}
	return report
}

// openCopy refuses a directory that is no students' copy.
func openCopy(checkout kata.Checkout, dir string) (*os.Root, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, message.GradeCannotOpen.Err(strconv.Quote(dir), kata.WithoutPath(err).Error())
	}
	is := func(other kata.Checkout) bool {
		otherInfo, err := os.Stat(string(other))
		return err == nil && os.SameFile(info, otherInfo)
	}
	found, err := kata.Find(dir)
	if err != nil || !is(found) {
		return nil, message.UpdateNotACopy.Err(strconv.Quote(dir))
	}
	if is(checkout) {
		return nil, message.UpdateItself.Err(strconv.Quote(dir))
	}
	if _, err := os.Stat(found.Path("solutions/targets.mk")); err == nil {
		return nil, message.UpdateFullClone.Err(strconv.Quote(dir))
	}
	return os.OpenRoot(string(found))
}

type updater struct {
	planner
	Updated
}

func (u *updater) has(name string) bool {
	_, err := u.student.Lstat(name)
	return err == nil
}

func (u *updater) apply(change change) (err error) {
	if change.action == setAside {
		err = u.saveCopyOf(change.name)
	}
	fresh, isShipped := u.fresh[change.name]
	switch {
	case err != nil, change.action == kept:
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

func (u *updater) saveCopyOf(name string) error {
	content, err := u.student.ReadFile(name)
	if err != nil {
		return err
	}
	return u.write(path.Join(u.savedIn, name), content)
}

func (u *updater) write(name string, content []byte) error {
	// This also fails if a link on the way leads out of the copy.
	if err := u.student.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return kata.ReplaceFile(filepath.Join(u.student.Name(), name), bytes.NewReader(content), 0o644)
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

// removeDrafts removes the half-written files of a run that was killed.
func (u *updater) removeDrafts() (err error) {
	const draftName = ".kata-??????????????????????????" // as [kata.ReplaceFile] names them
	for name := range u.fresh {
		drafts, _ := fs.Glob(u.student.FS(), path.Join(path.Dir(name), draftName)) // the pattern is sound
		for _, draft := range drafts {
			err = errors.Join(err, u.student.Remove(draft))
		}
	}
	return err
}

// refreshVendor comes before every other change, since it may fail for want of a network.
func (u *updater) refreshVendor(ctx context.Context, checkout kata.Checkout) error {
	staged := path.Join(stagedVendor, "vendor")
	if err := errors.Join(u.student.RemoveAll(staged), u.student.MkdirAll(stagedVendor, 0o777)); err != nil {
		return err
	}
	if err := writeVendor(ctx, checkout, filepath.Join(u.student.Name(), staged)); err != nil {
		return err
	}
	oldList, _ := u.student.ReadFile("vendor/modules.txt") // the copy may have had none
	newList, err := u.student.ReadFile(path.Join(staged, "modules.txt"))
	if err == nil && !bytes.Equal(oldList, newList) {
		change := change{"vendor", added}
		if u.has("vendor") {
			change.action = setAside
			err = cmp.Or(u.student.MkdirAll(u.savedIn, 0o777), u.student.Rename("vendor", u.savedIn+"/vendor"))
		}
		if err == nil {
			u.changes, err = append(u.changes, change), u.student.Rename(staged, "vendor")
		}
	}
	if err != nil {
		return err
	}
	return u.student.RemoveAll(stagedVendor)
}
