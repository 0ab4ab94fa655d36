package export

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/pristine"
	"tfkata/harness/katatest"
)

// filesOf reads words of the form NAME=CONTENT.
func filesOf(words string) kata.Files {
	files := kata.Files{}
	for word := range strings.FieldsSeq(words) {
		name, content, _ := strings.Cut(word, "=")
		files[name] = []byte(content)
	}
	return files
}

func readAll(t *testing.T, dir string) kata.Files {
	t.Helper()
	files := kata.Files{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

// midTerm gives a student's copy that has been worked on, and a newer checkout.
func midTerm(t *testing.T, hasManifest bool) (dir string, newer kata.Checkout) {
	t.Helper()
	both := " steps/02-b/b_test.go .github/workflows/classroom.yml harness/mine.py LICENSE"
	older := filesOf(`README.md=old Makefile=old harness/a.go=old harness/b.go=old harness/gone/gone.go
		steps/01-a/gone_test.go starters/01-a/main.tf=old starters/01-a/outputs.tf=old starters/01-a/merged.tf=old
		starters/02-b/main.tf=old starters/02-b/gone.tf` + both)
	latest := filesOf(`README.md=new Makefile=new harness/a.go=new harness/b.go=new harness/c.go=new
		starters/01-a/main.tf=new starters/01-a/outputs.tf=new starters/01-a/merged.tf=new starters/01-a/added.tf=new
		starters/02-b/main.tf=new` + both)
	handedOut, err := Students(checkoutWith(t, older))
	require.NoError(t, err)
	if !hasManifest {
		delete(handedOut, manifestFile)
		earlier := pristine.List{}
		earlier.Add("steps", filesOf("01-a/main.tf=old 01-a/outputs.tf=old 02-b/main.tf=old 02-b/gone.tf"))
		latest[pristine.EarlierFile] = earlier.Format("")
	}
	edits := filesOf(`steps/01-a/main.tf=mine steps/01-a/mine_test.go=mine notes.md=mine Makefile=mine LICENSE=mine
		harness/b.go=mine harness/extra.go=mine`)
	edits["steps/01-a/merged.tf"], edits[".github/workflows/classroom.yml"] = nil, nil
	edits["steps/02-b/main.tf"] = []byte("\uFEFFold\r\n")
	dir = t.TempDir()
	require.NoError(t, katatest.Overlay(handedOut, edits).Write(dir))
	return dir, checkoutWith(t, latest)
}

const workflow = ".github/workflows/classroom.yml"

func update(t *testing.T, newer kata.Checkout, dir string) Updated {
	t.Helper()
	updated, err := Update(t.Context(), newer, dir, false)
	require.NoError(t, err)
	return updated
}

func TestAnUpdateKeepsTheStudentsWork(t *testing.T) {
	dir, newer := midTerm(t, true)
	updated := update(t, newer, dir)

	fresh, err := Students(newer)
	require.NoError(t, err)
	work := filesOf("steps/01-a/main.tf=mine steps/01-a/mine_test.go=mine notes.md=mine Makefile=mine LICENSE=mine")
	work["steps/01-a/merged.tf"], work[workflow] = nil, nil
	for _, name := range []string{"harness/b.go", "harness/extra.go"} {
		work[path.Join(updated.savedIn, name)] = []byte("mine")
	}
	assert.Equal(t, katatest.Overlay(fresh, work), readAll(t, dir))
	assert.NoDirExists(t, filepath.Join(dir, "harness", "gone"))
	assert.Subset(t, updated.changes, []change{
		{"Makefile", kept}, {"harness/b.go", setAside}, {"harness/c.go", added},
		{"README.md", refreshed}, {"steps/02-b/gone.tf", removed}, {workflow, leftOut},
	})
	assert.NotContains(t, updated.changes, change{"LICENSE", kept}, "there is no newer one")
	assert.Equal(t, message.UpdateNotNeeded, update(t, newer, dir).Conclusion())
}

func TestWithoutAManifestWhateverIsReplacedIsSaved(t *testing.T) {
	dir, newer := midTerm(t, false)
	before := readAll(t, dir)
	updated := update(t, newer, dir)

	fresh, err := Students(newer)
	require.NoError(t, err)
	work := filesOf("steps/01-a/main.tf=mine notes.md=mine")
	work["steps/01-a/merged.tf"], work["steps/01-a/added.tf"], work[workflow] = nil, nil, nil
	want := katatest.Overlay(fresh, work)
	for name, content := range before {
		if now, stays := want[name]; !stays || !pristine.Same(content, now) {
			want[path.Join(updated.savedIn, name)] = content
		}
	}
	assert.Equal(t, want, readAll(t, dir))
	assert.Equal(t, message.UpdateNotNeeded, update(t, newer, dir).Conclusion())
}

func TestAnEditedWorkflowThatIsMovedAwayComesBackNew(t *testing.T) {
	for _, latest := range []string{"old", "new"} {
		for _, hasManifest := range []bool{true, false} {
			files, err := Students(checkoutWith(t, filesOf(workflow+"=old")))
			require.NoError(t, err)
			if files[workflow] = []byte("mine"); !hasManifest {
				delete(files, manifestFile)
			}
			dir, newer := written(t, files), checkoutWith(t, filesOf(workflow+"="+latest))
			assert.Equal(t, []change{{workflow, kept}}, update(t, newer, dir).changes)
			assert.Equal(t, "mine", string(readAll(t, dir)[workflow]))

			require.NoError(t, os.Remove(filepath.Join(dir, workflow)))
			assert.Equal(t, []change{{workflow, added}}, update(t, newer, dir).changes)
			assert.Equal(t, latest, string(readAll(t, dir)[workflow]))
		}
	}
}

func TestAnEditedSpecIsSavedAndReplacedInEveryTrack(t *testing.T) {
	for _, exercise := range []kata.Exercise{"01-a", "briefs/01-b", "ours/01-b"} {
		specs, starter := exercise.Dir()+"/", " starters/"+string(exercise)+"/main.tf=pristine"
		dir := t.TempDir()
		older := filesOf(specs + "a_test.go=old " + specs + "gone_test.go=old" + starter)
		require.NoError(t, Write(t.Context(), checkoutWith(t, older), dir, false))
		require.NoError(t, filesOf(specs+"a_test.go=mine "+specs+"main.tf=mine").Write(dir))

		newer := filesOf(specs + "a_test.go=half " + specs + "split_test.go=half" + starter)
		updated := update(t, checkoutWith(t, newer), dir)
		want := filesOf("a_test.go=half split_test.go=half main.tf=mine")
		assert.Equal(t, want, readAll(t, filepath.Join(dir, specs)))
		assert.Equal(t, filesOf(specs+"a_test.go=mine"), readAll(t, filepath.Join(dir, updated.savedIn)))
	}
}

// interruption is a context that is cancelled once it has been asked so many times.
type interruption struct {
	context.Context
	after int
}

func (i *interruption) Err() error {
	if i.after--; i.after < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnUpdateCanBeInterruptedAnywhere(t *testing.T) {
	// Each run saves in a directory of its own.
	outcome := func(dir string) kata.Files {
		files := kata.Files{}
		for name, content := range readAll(t, dir) {
			if saved, isSaved := strings.CutPrefix(name, ".kata/saved/update/"); isSaved {
				_, name, _ = strings.Cut(saved, "/")
				name = "saved/" + name
			}
			files[name] = content
		}
		return files
	}
	dir, newer := midTerm(t, false)
	whole, err := Update(t.Context(), newer, dir, false)
	require.NoError(t, err)
	for after := range whole.changes {
		interrupted, _ := midTerm(t, false)
		_, err := Update(&interruption{t.Context(), after}, newer, interrupted, false)
		require.ErrorContains(t, err, "run the same command again")
		require.NoError(t, filesOf(".kata/new-file=half").Write(interrupted))
		_, err = Update(t.Context(), newer, interrupted, false)
		require.NoError(t, err)
		assert.Equal(t, outcome(dir), outcome(interrupted), "after %d changes", after)
	}
}

func TestAVendoredCopyGetsTheNewLibraries(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t,
		Write(t.Context(), checkoutWith(t, filesOf("vendor/modules.txt=old vendor/old/a.go")), dir, true),
	)
	updated, err := Update(t.Context(), checkoutWith(t, filesOf("vendor/modules.txt=new vendor/new/a.go")), dir, false)
	require.NoError(t, err)
	assert.Equal(t, filesOf("modules.txt=new new/a.go"), readAll(t, filepath.Join(dir, "vendor")))
	assert.FileExists(t, filepath.Join(dir, updated.savedIn, "vendor", "old", "a.go"))
}

func TestAFullCloneIsNotUpdated(t *testing.T) {
	_, err := Update(t.Context(), checkoutWith(t, nil), string(checkoutWith(t, filesOf("solutions/targets.mk"))), false)
	assert.ErrorContains(t, err, "git pull")
}
