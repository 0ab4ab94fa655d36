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

const exercise kata.Exercise = "01-a"

func searchZip(t *testing.T, packed []byte) Contents {
	path := filepath.Join(t.TempDir(), "a.zip")
	require.NoError(t, os.WriteFile(path, packed, 0o666))
	return searchOnly(t, path)
}

func readZip(t *testing.T, packed []byte) (work Work, err error) {
	contents := searchZip(t, packed)
	require.Len(t, contents.Copies, 1, contents.BadZips)
	works, err := contents.Copies[0].Read([]kata.Exercise{exercise})
	if err != nil {
		return Work{}, err
	}
	return works[0], nil
}

// staged gives what the specs would be shown.
func staged(t *testing.T, work Work) (shown kata.Snapshot) {
	var stagedAt string
	require.NoError(t, work.Stage(func(tree string, env ...string) error {
		stagedAt, shown = tree, kata.ReadSnapshot(tree, exercise.Dir())
		refusals, err := os.ReadFile(strings.TrimPrefix(env[0], "KATA_REFUSED="))
		require.NoError(t, err)
		return json.Unmarshal(refusals, &shown.Refused)
	}))
	assert.NoDirExists(t, stagedAt)
	return shown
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
	work, err := readZip(
		t,
		katatest.Zip(
			t,
			kata.Files{
				table + `\`:                            nil,
				table + `\steps\01-a\`:                 nil,
				table + `\steps\01-a\` + table + ".tf": []byte("a"),
			},
		),
	)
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
		"empty":            {nil, "broken"},
		"cut short":        {good[:len(good)-9], "broken"},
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
		"too many zips":   {katatest.Zip(t, manyZips), "limit of 10 zips"},
		"another archive": {katatest.Zip(t, kata.Files{"a.7z": nil}), "a.7z: neither a zip nor a directory"},
	} {
		contents := searchZip(t, c.packed)
		assert.Empty(t, contents.Copies, name)
		assert.Contains(t, strings.Join(contents.BadZips, "\n")+contents.PastLimit, c.says, name)
	}
	_, err := readZip(t, patched(good, checksumField, 1))
	assert.ErrorAs(t, err, new(*BadZip))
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
	links := map[string]string{
		"link.tf": "a.tf", "alias": "pool", "pool/up": "..", "chain": "alias",
		"harmless": "notes.md", "dangling": "nowhere", "loop": "loop",
	}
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
	require.Len(t, want.Refused, 7)

	work, err := readZip(t, katatest.Zip(t, inZip, zippedLinks...))
	require.NoError(t, err)
	assert.Equal(t, want.Digest(), work.Digest())
	assert.Equal(t, want, staged(t, work))
}

func TestANameThatTheDiskCannotHoldIsRefusedLikeAnyOther(t *testing.T) {
	for _, name := range []string{"a\x00.tf", strings.Repeat("n", 300) + ".tf"} {
		work, err := readZip(t, katatest.Zip(t, kata.Files{"steps/01-a/" + name: {}, "steps/01-a/b.tf": []byte("b")}))
		require.NoError(t, err)
		shown := staged(t, work)
		assert.Equal(t, kata.Files{"b.tf": []byte("b")}, shown.Files)
		require.Len(t, shown.Refused, 1)
		assert.Equal(t, name, shown.Refused[0].File)
	}
}
