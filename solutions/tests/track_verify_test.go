//go:build verify && unix

package tests

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// shownFile matches a paragraph that begins with a path, and the code block after it.
var shownFile = regexp.MustCompile("(?s)\n`(modules/mine/[^`]+)`[^\n]*\n\n```\\w+\n(.*?)```")

// checkOwnTrack follows the first section of the authoring guide.
func (d desk) checkOwnTrack(t *testing.T) {
	d.unpackStudents(t)
	const exercise = katatest.Exercise("mine/01-grid")
	files := katatest.Files{}
	for _, shown := range shownFile.FindAllStringSubmatch(katatest.ReadPage(t, "docs/maintainers/authoring.md").Text, -1) {
		files[shown[1]] = []byte(shown[2])
	}
	require.Len(t, files, 3)
	require.NoError(t, files.Write(d.dir))
	kata := func(args string) string {
		printed, _ := d.command(t, "go", strings.Fields("tool kata "+args)...).CombinedOutput() // red exits with 1
		return string(printed)
	}

	mustRun(t, d.command(t, "make", "starters", "EXERCISE=01-grid"))
	assert.Contains(t, kata("check 01-grid"), "mine/01-grid: 0 of 2 specs pass")
	assert.Contains(t, kata("hint 01-grid"), "has no hints")
	assert.Contains(t, kata("grade --steps mine --format csv"), ",0,0,10,")
	mustRun(t, d.command(t, "make", "test"))

	submit(t, d.dir, exercise, katatest.Files{"main.tf": []byte(`variable "grid" { type = list(list(bool)) }`)})
	solved := kata("check 01-grid")
	assert.Contains(t, solved, "mine/01-grid is solved")
	assert.NotContains(t, solved, "drill")
	assert.Contains(t, kata("grade --steps mine --format csv"), ",10,10,10,")
}
