package handin

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/katatest"
)

const exercise kata.Exercise = "01-a"

func searchZip(t *testing.T, packed []byte) Contents {
	path := filepath.Join(t.TempDir(), "a.zip")
	require.NoError(t, os.WriteFile(path, packed, 0o666))
	return searchOnly(t, path)
}

func readZip(t *testing.T, packed []byte) (work Work, err error) {
	contents := searchZip(t, packed)
	require.Len(t, contents.Copies, 1, contents.BadZips)
	err = contents.Copies[0].Open(func(dir Directory) (err error) {
		work, err = dir.Read(exercise)
		return err
	})
	return work, err
}

// patched changes a field in the first entry of a zip's index.
func patched(packed []byte, offset int, value uint32) []byte {
	packed = bytes.Clone(packed)
	binary.LittleEndian.PutUint32(packed[bytes.LastIndex(packed, []byte("PK\x01\x02"))+offset:], value)
	return packed
}

// The offsets of fields in an entry of the index.
const flagsField, checksumField, compressedSizeField, sizeField = 8, 16, 20, 24

func TestAZipFromWindowsIsRead(t *testing.T) {
	const table = "\x95\x5c" // 表 in Shift_JIS ends in a backslash
	work, err := readZip(t, katatest.Zip(t, kata.Files{table + `\`: nil, table + `\steps\01-a\`: nil, table + `\steps\01-a\` + table + ".tf": []byte("a")}))
	require.NoError(t, err)
	assert.Equal(t, kata.Files{"表.tf": []byte("a")}, work.Files)
}

func TestAZipThatCannotBeUsedSaysWhy(t *testing.T) {
	good := katatest.Zip(t, kata.Files{"steps/01-a/a.tf": []byte("a")})
	inner := katatest.Zip(t, kata.Files{"b.zip": good})
	crowded, deep, manyZips := kata.Files{}, kata.Files{}, kata.Files{"go.mod": nil}
	for i := range maxEntries + 1 {
		crowded[fmt.Sprint(i)] = nil
	}
	for i := range 200 {
		deep[fmt.Sprint(i)+strings.Repeat("/a", 400)] = nil
		manyZips[fmt.Sprint(i, ".zip")] = nil
	}
	for name, c := range map[string]struct {
		packed []byte
		says   string
	}{
		"empty":             {nil, "broken"},
		"cut short":         {good[:len(good)-9], "broken"},
		"encrypted":         {patched(good, flagsField, 1), "password"},
		"overlapping":       {patched(good, compressedSizeField, 1<<20), "broken"},
		"too many entries":  {katatest.Zip(t, crowded), "limit of 50000 entries"},
		"too many parents":  {katatest.Zip(t, deep), "limit of 50000 entries"},
		"a long path":       {katatest.Zip(t, kata.Files{strings.Repeat("a/", 600): nil}), "limit of 1024 bytes"},
		"a large inner zip": {patched(inner, sizeField, maxInnerZipBytes+1), "b.zip: this zip inside a zip is past the limit of 64 MiB"},
		"one that lies":     {patched(inner, sizeField, 1), "b.zip: the zip is broken"},
		"three levels":      {katatest.Zip(t, kata.Files{"c.zip": inner}), "c.zip/b.zip: zips are nested past"},
		"too many zips":     {katatest.Zip(t, manyZips), "limit of 10 zips"},
		"another archive":   {katatest.Zip(t, kata.Files{"a.7z": nil}), "a.7z: neither a zip nor a directory"},
	} {
		contents := searchZip(t, c.packed)
		assert.Empty(t, contents.Copies, name)
		assert.Contains(t, strings.Join(contents.BadZips, "\n"), c.says, name)
	}
	_, err := readZip(t, patched(good, checksumField, 1))
	assert.ErrorAs(t, err, new(*BadZip))
}

func TestTheSpecsSeeAZipAsTheyWouldADirectory(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege here")
	}
	files := kata.Files{
		"a.tf": []byte("a"), "pool/a.tf": []byte("b"), "huge.tf": make([]byte, 4<<20), "a.tofu": {}, "b.tf.txt": {}, "notes.md": {},
		"link.tf": []byte("a.tf"), "alias": []byte("pool"),
	}
	tree, inZip := t.TempDir(), kata.Files{}
	dir := filepath.Join(tree, exercise.Dir())
	require.NoError(t, files.Write(dir))
	for name, content := range files {
		inZip["tfkata/steps/01-a/"+name] = content
	}
	var links []string
	for _, link := range []string{"link.tf", "alias"} {
		require.NoError(t, os.Remove(filepath.Join(dir, link)))
		require.NoError(t, os.Symlink(string(files[link]), filepath.Join(dir, link)))
		links = append(links, "tfkata/steps/01-a/"+link)
	}
	want := kata.ReadSnapshot(tree, exercise.Dir())
	require.Len(t, want.Refused, 5)

	work, err := readZip(t, katatest.Zip(t, inZip, links...))
	require.NoError(t, err)
	assert.Equal(t, want.Digest(), work.Digest())
	var staged string
	require.NoError(t, work.Stage(func(tree string) error {
		staged = tree
		assert.Equal(t, want, kata.ReadSnapshot(tree, exercise.Dir()))
		assert.NoFileExists(t, filepath.Join(tree, exercise.Dir(), "notes.md"))
		return nil
	}))
	assert.NoDirExists(t, staged)
}

func TestWorkThatHasNoFormOnTheDiskIsNotJudged(t *testing.T) {
	const link = "steps/01-a"
	for name, packed := range map[string][]byte{
		"a linked step": katatest.Zip(t, kata.Files{link: []byte("elsewhere")}, link),
		"a NUL":         katatest.Zip(t, kata.Files{"steps/01-a/a\x00.tf": {}}),
	} {
		work, err := readZip(t, packed)
		require.NoError(t, err)
		assert.ErrorIs(t, work.Stage(func(string) error { return nil }), ErrCannotStage, name)
	}
}
