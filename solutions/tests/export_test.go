package tests

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func readText(t testing.TB, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func exportCopy(t *testing.T, args ...string) string {
	dir := filepath.Join(t.TempDir(), "students' copy")
	cmd := exec.CommandContext(t.Context(), katatest.Command(t), append([]string{"export", dir}, args...)...)
	mustRun(t, cmd)
	return dir
}

func exportedTexts(t *testing.T) map[string]string {
	dir, texts := exportCopy(t), map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil {
			texts[name] = ""
			if !entry.IsDir() {
				texts[name] = readText(t, filepath.Join(dir, name))
			}
		}
		return err
	}))
	return texts
}

// squeeze removes what differs between two ways of writing the same HCL, in a page or in a Go string.
var squeeze = strings.NewReplacer(" ", "", "\t", "", "\n", "", "\r", "", `\n`, "", `\`, "", ",", "").Replace

// givenAway lists the pieces of a step's solution that would answer it: each
// filled-in prediction, and each expression that is too long to be common property.
func givenAway(t *testing.T, step katatest.Exercise) (pieces []string) {
	const commonLength = len("tuple([string,number])")
	var visit func(file string, source []byte, body *hclsyntax.Body)
	visit = func(file string, source []byte, body *hclsyntax.Body) {
		for name, attribute := range body.Attributes {
			expression := squeeze(string(attribute.Expr.Range().SliceBytes(source)))
			switch {
			case file == "predictions.hcl":
				pieces = append(pieces, name+"="+expression)
			case len(expression) <= commonLength,
				path.Ext(file) != ".tf",
				name == "description",
				name == "error_message":
			case !strings.Contains(squeeze(string(katatest.Starter(t, step)[file])), expression):
				pieces = append(pieces, expression)
			}
		}
		for _, block := range body.Blocks {
			visit(file, source, block.Body)
		}
	}
	for file, source := range katatest.Read(t, step.SolutionDir()) {
		parsed, diags := hclsyntax.ParseConfig(source, file, hcl.InitialPos)
		require.Empty(t, diags)
		visit(file, source, parsed.Body.(*hclsyntax.Body))
		pieces = append(pieces, squeeze(string(source)))
	}
	require.NotEmpty(t, pieces)
	return pieces
}

func TestTheStudentsCopyHoldsNoAnswerAndNoHistory(t *testing.T) {
	t.Parallel()
	texts := exportedTexts(t)
	var pieces []string
	for _, step := range katatest.Steps(t) {
		pieces = append(pieces, givenAway(t, step)...)
	}
	for _, exercise := range katatest.Shipped(t) {
		starter := katatest.Starter(t, exercise)
		for name, content := range katatest.Solved(t, exercise) {
			assert.Equal(t, string(starter[name]), texts[path.Join(exercise.Dir(), name)])
			if string(content) != string(starter[name]) {
				pieces = append(pieces, squeeze(string(content)))
			}
		}
	}
	for name, text := range texts {
		assert.NotRegexp(t, `^(solutions|\.git|\.ci)$|WHY|/ci\.yml$|^docs/(maintainers|instructors/teaching)`, name)
		assert.False(t,
			path.Ext(name) == ".md" && strings.Contains(text, " forge "),
			"%s tells how to forge a score",
			name,
		)
		text = squeeze(text)
		for _, piece := range pieces {
			assert.False(t, strings.Contains(text, piece), "%s gives away %s", name, piece)
		}
	}
}

var (
	markdownCode    = regexp.MustCompile("(?ms)^ *```.*?^ *```$|`[^`\n]+`")
	markdownLink    = regexp.MustCompile(`(?m)(?:\]\(|^\[[^\]]+\]: |src="|href=")([^\s)"]+)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor     = regexp.MustCompile(`[^\p{L}\p{N}_ -]`)
)

func TestTheStudentsCopyHasNoDeadLink(t *testing.T) {
	t.Parallel()
	texts, checked := exportedTexts(t), 0
	var dead []string
	for name, text := range texts {
		if path.Ext(name) != ".md" {
			continue
		}
		for _, link := range markdownLink.FindAllStringSubmatch(markdownCode.ReplaceAllString(text, "code"), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			checked++
			file, anchor, _ := strings.Cut(link[1], "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			page, exists := texts[target]
			anchors := []string{""}
			for _, heading := range markdownHeading.FindAllStringSubmatch(page, -1) {
				anchors = append(
					anchors,
					strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"),
				)
			}
			if !exists || !slices.Contains(anchors, anchor) {
				dead = append(dead, name+" links to "+link[1])
			}
		}
	}
	assert.NotZero(t, checked)
	assert.Empty(t, strings.Join(dead, "\n"), "is a passage for maintainers unmarked?")
}
