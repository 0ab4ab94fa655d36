//go:build verify && unix

package tests

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// learnersClone is a copy of the kata in which `go test` runs as it does for a learner.
type learnersClone struct {
	t             *testing.T
	dir, temp     string
	lastWrittenAt time.Time
}

// write backdates, since Go caches no run that read a file under two seconds old.
func (c *learnersClone) write(dir string, files katatest.Files) {
	require.NoError(c.t, files.Write(dir))
	c.lastWrittenAt = c.lastWrittenAt.Add(time.Second)
	for name := range files {
		require.NoError(c.t, os.Chtimes(filepath.Join(dir, name), time.Time{}, c.lastWrittenAt))
	}
}

func (c *learnersClone) goTest(step katatest.Exercise, env ...string) string {
	cmd := exec.Command(
		"go",
		"test",
		"-vet=off",
		"-ldflags=-s -w",
		"-run",
		"TightStopsANumber|QuotedNumber",
		"./"+step.Dir(),
	)
	cmd.Dir = c.dir
	cmd.Env = append(append(cmd.Environ(), "TMPDIR="+c.temp), env...)
	printed, _ := cmd.CombinedOutput() // the callers read the verdict
	return string(printed)
}

func modificationTimes(t *testing.T, dir string) map[string]time.Time {
	times := map[string]time.Time{}
	require.NoError(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			times[path] = info.ModTime()
		}
		return err
	}))
	return times
}

func (d desk) checkGoTestCache(t *testing.T) {
	d.unpackStudents(t)
	const (
		first, boundary = katatest.Exercise("01-primitives"), katatest.Exercise("07-boundary")
		fresh, cached   = `^ok .*\ds\n$`, `^ok .*\(cached\)\n$`
	)
	c := &learnersClone{t: t, dir: d.dir, temp: t.TempDir(), lastWrittenAt: time.Now().Add(-time.Hour)}
	for _, step := range []katatest.Exercise{first, boundary} {
		c.write(filepath.Join(c.dir, step.Dir()), katatest.Solved(t, step))
	}
	for path := range modificationTimes(t, c.dir) {
		require.NoError(t, os.Chtimes(path, time.Time{}, c.lastWrittenAt))
	}
	dir := filepath.Join(c.dir, boundary.Dir())

	before := modificationTimes(t, c.dir)
	require.Regexp(t, fresh, c.goTest(first))
	require.Regexp(t, fresh, c.goTest(boundary))
	require.Regexp(t, cached, c.goTest(boundary))
	assert.Equal(t, before, modificationTimes(t, c.dir), "a run writes nothing into the checkout")
	assert.Len(t, modificationTimes(t, c.temp), 1, "a run leaves no temporary file")

	otherPath, otherEngine := os.Getenv("PATH")+":/nowhere", katatest.FaultyEngine(t, "")
	for _, setting := range []string{"KATA_SEED=2", "PATH=" + otherPath, "KATA_ENGINE=" + otherEngine} {
		assert.Regexp(t, fresh, c.goTest(boundary, setting), setting)
	}

	c.write(dir, katatest.Files{"pool/added.tf": {}})
	assert.Regexp(t, fresh, c.goTest(boundary), "a file added")
	c.write(dir, katatest.Files{"pool/added.tf": []byte("# edited")})
	assert.Regexp(t, fresh, c.goTest(boundary), "a file edited")
	require.NoError(t, os.Remove(filepath.Join(dir, "pool/added.tf")))
	assert.Regexp(t, fresh, c.goTest(boundary), "a file deleted")
	c.write(filepath.Join(c.dir, "modules/listeners"), katatest.Files{"added.tf": {}})
	assert.Regexp(t, fresh, c.goTest(boundary), "a shared module changed")
	assert.Regexp(t, cached, c.goTest(first), "an untouched step")

	saves := "KATA_ENGINE=" + katatest.FaultyEngine(
		t,
		`[ "$1" = apply ] && echo '# saved' >>'`+dir+`/main.tf' && touch -t 202001010000 '`+dir+`/main.tf'`,
	)
	assert.Contains(t, c.goTest(boundary, saves), "changed while the specs ran")

	elsewhere := t.TempDir()
	c.write(filepath.Join(elsewhere, first.Dir()), katatest.Solved(t, first))
	require.Regexp(t, fresh, c.goTest(first, "KATA_TREE="+elsewhere))
	c.write(filepath.Join(elsewhere, first.Dir()), katatest.Starter(t, first))
	assert.Contains(t, c.goTest(first, "KATA_TREE="+elsewhere), "--- FAIL", "a file of another tree edited")
}
