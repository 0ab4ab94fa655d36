package handin

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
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

func searchZip(t *testing.T, packed []byte) Contents {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.zip")
	require.NoError(t, os.WriteFile(path, packed, 0o666))
	return searchOnly(t, path)
}

// shown returns what the specs would see of the only copy.
func shown(t *testing.T, contents Contents) kata.Snapshot {
	t.Helper()
	require.Len(t, contents.Copies, 1, contents.Unread)
	answer := contents.Copies[0].Answers[exercise]
	work := kata.ReadSnapshot(answer.Tree, exercise.Dir())
	refusals, err := os.ReadFile(answer.Refusals())
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(refusals, &work.Refused))
	return work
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
	packed := katatest.Zip(t, kata.Files{
		table + `\`:                            nil,
		table + `\steps\01-a\`:                 nil,
		table + `\steps\01-a\` + table + ".tf": []byte("a"),
	})
	assert.Equal(t, kata.Files{"表.tf": []byte("a")}, shown(t, searchZip(t, packed)).Files)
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
		"empty":            {nil, "broken"},
		"cut short":        {good[:len(good)-9], "broken"},
		"a wrong checksum": {patched(good, checksumField, 1), "broken"},
		"an unusable name": {katatest.Zip(t, kata.Files{"steps/01-a/a\x00.tf": {}}), "broken"},
		"encrypted":        {patched(good, flagsField, 1), "password"},
		"overlapping":      {patched(good, compressedSizeField, 1<<20), "broken"},
		"too many entries": {katatest.Zip(t, crowded), "limit of 50000 entries"},
		"too many parents": {katatest.Zip(t, deep), "limit of 50000 entries"},
		"a long path":      {katatest.Zip(t, kata.Files{strings.Repeat("a/", 600): nil}), "limit of 1024 bytes"},
		"a large inner zip": {
			patched(inner, sizeField, maxInnerZipBytes+1), "b.zip: this zip inside a zip is past the limit of 64 MiB",
		},
		"one that lies":   {patched(inner, sizeField, 1), "b.zip: the zip is broken"},
		"three levels":    {katatest.Zip(t, kata.Files{"c.zip": inner}), "c.zip/b.zip: zips are nested past"},
		"too many zips":   {katatest.Zip(t, manyZips), "or 10 zips"},
		"another archive": {katatest.Zip(t, kata.Files{"a.7z": nil}), "a.7z: neither a zip nor a directory"},
	} {
		contents := searchZip(t, c.packed)
		assert.Empty(t, contents.Copies, name)
		assert.Contains(t, strings.Join(contents.Unread, "\n"), c.says, name)
	}
}

func TestTheSpecsSeeAZipAsTheyWouldADirectory(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege here")
	}
	files := kata.Files{
		"a.tf":      []byte("a"),
		"pool/a.tf": []byte("b"),
		"huge.tf":   make([]byte, 4<<20),
		"a.tofu":    {},
		"b.tf.txt":  {},
		"notes.md":  {},
	}
	links := map[string]string{"link.tf": "a.tf", "harmless": "notes.md", "dangling": "nowhere", "loop": "loop"}
	tree, inZip := t.TempDir(), kata.Files{}
	dir := filepath.Join(tree, exercise.Dir())
	require.NoError(t, files.Write(dir))
	for name, content := range files {
		inZip["tfkata/steps/01-a/"+name] = content
	}
	var zippedLinks []string
	for link, target := range links {
		require.NoError(t, os.Symlink(target, filepath.Join(dir, link)))
		inZip["tfkata/steps/01-a/"+link] = []byte(target)
		zippedLinks = append(zippedLinks, "tfkata/steps/01-a/"+link)
	}
	want := kata.ReadSnapshot(tree, exercise.Dir())
	require.Len(t, want.Refused, 4)

	assert.Equal(t, want, shown(t, searchZip(t, katatest.Zip(t, inZip, zippedLinks...))))
	assert.Equal(t, want, shown(t, searchOnly(t, tree)))
}
