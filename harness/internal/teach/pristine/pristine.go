// Package pristine tells a file as it was handed out from one that a student
// has edited, by a list of digests.
package pristine

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tfkata/harness/internal/kata"
)

// EarlierFile lists the files of the starters that `make starters` has replaced, which students may still hold.
const EarlierFile = "harness/testdata/earlier-files.txt"

// List maps a path inside the kata to the digests of its pristine versions.
type List map[string][]string

// Read joins the lists in some files. A file that does not exist is an empty one.
func Read(onDisk ...string) (List, error) {
	list := List{}
	for _, file := range onDisk {
		content, err := os.ReadFile(file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for line := range strings.Lines(string(kata.AsUnix(content))) {
			digest, name, found := strings.Cut(strings.TrimSpace(line), " ")
			if found && filepath.IsLocal(name) && !strings.HasPrefix(line, "#") {
				list.addDigest(name, digest)
			}
		}
	}
	return list, nil
}

// Starters lists the checkout's starters and all the earlier ones.
func Starters(checkout kata.Checkout, exercises []kata.Exercise) (List, error) {
	list, err := Read(checkout.Path(EarlierFile))
	if err != nil {
		return nil, err
	}
	for _, exercise := range exercises {
		list.Add(exercise.Dir(), checkout.Starter(exercise).Files)
	}
	return list, nil
}

// Add notes files, whose paths start at dir, as pristine.
func (l List) Add(dir string, files kata.Files) {
	for name, content := range files {
		l.addDigest(path.Join(dir, name), digestOf(content))
	}
}

func (l List) addDigest(name, digest string) {
	if !slices.Contains(l[name], digest) {
		l[name] = append(l[name], digest)
	}
}

// Has reports whether content is a pristine version of the named file.
func (l List) Has(name string, content []byte) bool {
	return slices.Contains(l[name], digestOf(content))
}

// Attempted reports whether the student has edited or added any file of an exercise.
func (l List) Attempted(exercise kata.Exercise, work kata.Snapshot) bool {
	for name, content := range work.Files {
		if !l.Has(path.Join(exercise.Dir(), name), content) {
			return true
		}
	}
	return len(work.Refused) > 0 && !work.Missing()
}

// Format returns the list as [Read] reads it, under a line of comment.
func (l List) Format(comment string) []byte {
	text := fmt.Appendf(nil, "# %s\n", comment)
	for _, name := range slices.Sorted(maps.Keys(l)) {
		for _, digest := range l[name] {
			text = fmt.Appendf(text, "%s %s\n", digest, name)
		}
	}
	return text
}

// Same reports whether two files differ only in how an editor or git saved them.
func Same(a, b []byte) bool { return digestOf(a) == digestOf(b) }

func digestOf(content []byte) string {
	sum := sha256.Sum256(bytes.TrimRight(kata.AsUnix(content), "\n"))
	return hex.EncodeToString(sum[:12])
}
