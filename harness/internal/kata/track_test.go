package kata

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func checkoutWith(t *testing.T, names ...string) Checkout {
	t.Helper()
	files := Files{}
	for _, name := range names {
		files[name] = nil
	}
	dir := t.TempDir()
	require.NoError(t, files.Write(dir))
	return Checkout(dir)
}

func TestANumberedFolderOfSpecsIsAnExercise(t *testing.T) {
	exercises, err := checkoutWith(t,
		"steps/01-a/a_test.go", "modules/advanced/01-a/a_test.go", "modules/briefs/01-b/a_test.go",
		"modules/incidents/01-c/a_test.go", "modules/incidents/01-c copy/a_test.go", "modules/advanced/02-draft/main.tf",
		"modules/plain/a_test.go", "modules/README.md",
	).Exercises()
	require.NoError(t, err)
	assert.Equal(t, []Exercise{"01-a", "incidents/01-c", "briefs/01-b", "advanced/01-a"}, exercises)
}

func TestTwoTracksMayUseOneName(t *testing.T) {
	checkout := checkoutWith(t, "steps/01-a/a_test.go", "modules/mine/01-a/a_test.go", "modules/mine/02-b/a_test.go")
	for given, want := range map[string]Exercise{
		"1": "01-a", "01-a": "01-a", "steps/01-a": "01-a",
		"mine/01-a": "mine/01-a", "modules/mine/01-a/": "mine/01-a", "02-b": "mine/02-b",
	} {
		got, err := checkout.Resolve(given)
		require.NoError(t, err, given)
		assert.Equal(t, want, got, given)
		again, err := checkout.Resolve(got.Argument())
		require.NoError(t, err, given)
		assert.Equal(t, want, again, given)
	}
}

func TestAPageInOneLanguageServesBoth(t *testing.T) {
	checkout := checkoutWith(t, "modules/mine/01-a/README.md", "modules/mine/02-b/README.ja.md")
	for _, language := range []string{"en", "ja"} {
		t.Setenv("KATA_LANG", language)
		assert.Equal(t, "modules/mine/01-a/README.md", checkout.LessonPath("mine/01-a"))
		assert.Equal(t, "modules/mine/02-b/README.ja.md", checkout.LessonPath("mine/02-b"))
	}
}

func TestANumberedItemIsReadWhole(t *testing.T) {
	checkout := Checkout(t.TempDir())
	page := "# Title\r\n\r\n1. A port is\r\n   a number.\r\n2. A name is text.\r\n"
	require.NoError(t, Files{"modules/mine/01-a/README.md": []byte(page)}.Write(string(checkout)))
	assert.Equal(t, "A port is a number.", checkout.NumberedItem("mine/01-a", 1))
	assert.Empty(t, checkout.NumberedItem("mine/01-a", 3))
}
