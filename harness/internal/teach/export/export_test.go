package export

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/katatest"
)

// starter is where a test puts the files of the step's starter.
const starter = "starters/01-a/"

const (
	beginMarker = "<!-- maintainers:begin -->"
	endMarker   = "<!-- maintainers:end -->"
)

// inStarter splits "starters/incidents/01-b/main.tf" into the exercise and the file.
var inStarter = regexp.MustCompile(`^starters/(.*\d\d-\w+)/(.*)`)

// checkoutWith gives a kata of one step, with more files laid over it.
// Those under starters/ are packed.
func checkoutWith(t *testing.T, more kata.Files) kata.Checkout {
	dir := t.TempDir()
	files := kata.Files{
		"go.mod":               []byte("module tfkata\n"),
		"steps/01-a/a_test.go": {},
		starter + "main.tf":    []byte("pristine"),
		"modules/m/main.tf":    {},
	}
	files = katatest.Overlay(files, more)
	for _, name := range files.Names() {
		if parts := inStarter.FindStringSubmatch(name); parts != nil {
			exercise := kata.Exercise(parts[1])
			entry := fmt.Sprintf("-- %s/%s --\n%s\n", exercise.Dir(), parts[2], files[name])
			files[exercise.StarterFile()] = append(files[exercise.StarterFile()], entry...)
			delete(files, name)
		}
	}
	require.NoError(t, files.Write(dir))
	return kata.Checkout(dir)
}

func TestNothingStrayLeaks(t *testing.T) {
	stray := kata.Files{}
	for _, name := range []string{
		"steps/01-a/main.tf", "steps/01-a/extra.tf", "steps/01-a/WHY.md", "steps/01-a/terraform.tfstate",
		"steps/01-a/child/main.tf", "steps/01-a/.terraform/modules/modules.json", "steps/01-a copy/a_test.go",
		"steps/notes.md", "solutions/01-a/main.tf", "harness/testdata/starters/notes.txt",
		"starters/02-gone/main.tf", "harness/grades.json", "harness/.#a.go", "modules/m/terraform.tfstate",
		"modules/m/.terraform/main.tf", ".kata/saved/main.tf", ".git/HEAD", ".ci/run", ".github/workflows/ci.yml",
		"dist/a.zip", "grades.csv", "answers.md", "docs/answers.md", "docs/maintainers/testing.md",
		"docs/instructors/teaching.md", "docs/instructors/teaching.ja.md", "go.work", "docs/maintainers/design.md",
		"harness/a_test.go", "harness/katatest/a.go", "harness/internal/a/testdata/a.txt", "vendor/modules.txt",
	} {
		stray[name] = []byte("secret")
	}
	clean, err := Students(checkoutWith(t, nil))
	require.NoError(t, err)
	assert.Equal(t,
		[]string{
			"go.mod",
			manifestFile,
			"harness/testdata/starters/01-a.txtar",
			"modules/m/main.tf",
			"steps/01-a/a_test.go",
			"steps/01-a/main.tf",
		},
		clean.Names(),
	)
	assert.Equal(t, "pristine\n", string(clean["steps/01-a/main.tf"]))

	used, err := Students(checkoutWith(t, stray))
	require.NoError(t, err)
	assert.Equal(t, clean, used)
}

func TestPagesLoseTheirPassagesForMaintainers(t *testing.T) {
	passage := beginMarker + "\n[b](docs/b.md)\n" + endMarker + "\r\n"
	files, err := Students(checkoutWith(t, kata.Files{
		"README.md": []byte(
			"[a](docs/a.md#top)\n\n" + passage + "\n| row |\n" + passage +
				"| [t](docs/maintainers/testing.md) [u](docs/instructors/teaching.ja.md#x) |\n",
		),
		"docs/a.md":                       []byte(passage + "![picture](c.svg) [back](a.md)"),
		"docs/b.md":                       {},
		"docs/c.svg":                      {},
		"docs/maintainers/testing.md":     {},
		"docs/instructors/teaching.ja.md": {},
	}))
	require.NoError(t, err)
	assert.Equal(t, "[a](docs/a.md#top)\n\n\n| row |\n| t u |\n", string(files["README.md"]))
	assert.Equal(t, "![picture](c.svg) [back](a.md)", string(files["docs/a.md"]))
	assert.Contains(t, files, "docs/c.svg")
	assert.NotContains(t, files, "docs/b.md")
	assert.NotContains(t, files, "docs/maintainers/testing.md")
	assert.NotContains(t, files, "docs/instructors/teaching.ja.md")
}

func TestEveryTrackIsExportedFromItsStarters(t *testing.T) {
	for _, track := range []string{"incidents", "briefs", "ours"} {
		dir, starter := "modules/"+track+"/01-b", "starters/"+track+"/01-b"
		checkout := checkoutWith(t, filesOf(strings.NewReplacer("DIR", dir, "STARTER", starter).Replace(
			`DIR/b_test.go DIR/README.ja.md DIR/main.tf=answer DIR/child/added.tf=answer DIR/WHY.md=answer
			DIR/more.tftest.hcl=answer DIR-copy/main.tf=answer
			STARTER/main.tf=broken STARTER/a.yaml=a STARTER/tests/a.tftest.hcl=run`,
		)))
		students, err := Students(checkout)
		require.NoError(t, err)
		assert.Subset(t, students, filesOf(dir+"/b_test.go "+dir+"/README.ja.md"))
		for name, content := range map[string]string{"main.tf": "broken", "a.yaml": "a", "tests/a.tftest.hcl": "run"} {
			assert.Equal(t, content+"\n", string(students[dir+"/"+name]))
		}
		for name, content := range students {
			assert.NotContains(t, string(content), "answer", name)
		}
		assert.Subset(t, Bundle(students).Names(),
			[]string{"kata/" + dir + "/b_test.go", "kata/harness/testdata/" + starter + ".txtar"})
		assert.Contains(t, NoteOnUnrecorded(checkout), "EXERCISE=01-a\n  make starters EXERCISE="+track+"/01-b")
	}
}

func TestADoubtfulCheckoutIsRefused(t *testing.T) {
	for says, files := range map[string]kata.Files{
		"README.md: a marker has no partner":    {"README.md": []byte("a\n" + beginMarker + "\nb\n")},
		"README.ja.md: a marker has no partner": {"README.ja.md": []byte(endMarker)},
		"CHANGELOG.md: a marker has no partner": {
			"CHANGELOG.md": []byte(beginMarker + "\n" + beginMarker + "\n" + endMarker),
		},
		"steps/02-b has no usable starter": {"steps/02-b/b_test.go": {}, "steps/02-b/main.tf": {}},
	} {
		dir := filepath.Join(t.TempDir(), "copy")
		assert.ErrorContains(t, Write(t.Context(), checkoutWith(t, files), dir, false), says)
		assert.NoDirExists(t, dir)
	}
}

func TestAFailureLeavesNoHalfCopy(t *testing.T) {
	checkout, empty := checkoutWith(t, kata.Files{"go.mod": []byte("not a go.mod")}), t.TempDir()
	for _, dir := range []string{empty, filepath.Join(empty, "new")} {
		assert.ErrorContains(t, Write(t.Context(), checkout, dir, true), "Go libraries cannot be added")
		left, err := os.ReadDir(empty)
		require.NoError(t, err)
		assert.Empty(t, left)
	}
}

func TestAVendoredCheckoutPassesItsLibrariesOn(t *testing.T) {
	t.Setenv("PATH", "") // so there is no Go to fetch them
	dir := t.TempDir()
	require.NoError(t,
		Write(t.Context(), checkoutWith(t, kata.Files{"vendor/modules.txt": {}, "vendor/lib/lib.go": {}}), dir, true),
	)
	assert.FileExists(t, filepath.Join(dir, "vendor", "lib", "lib.go"))
}

func TestTheBundleFitsClassroom50(t *testing.T) {
	students, err := Students(katatest.Checkout(t))
	require.NoError(t, err)
	bundle, size := Bundle(students), 0
	for name, content := range bundle {
		assert.NotEmpty(t, content, name)
		assert.Regexp(t,
			`^autograder\.py$|^kata/(go\.mod|go\.sum|LICENSE|modules/.*|harness/.*\.(txt|txtar)|.*\.go)$`,
			name,
		)
		size += len(content)
	}
	assert.Less(t, size, 10<<20)
}
