package kata

import (
	"bytes"
	"os"
	"path"

	"golang.org/x/tools/txtar"

	"tfkata/harness/internal/message"
)

// StartersDir holds the recorded starters.
const StartersDir = "harness/testdata/starters"

// StarterFile is the txtar archive of the learner's files as they are shipped.
func (e Exercise) StarterFile() string { return StartersDir + "/" + string(e) + ".txtar" }

// Starter gives the learner's files of an exercise as they were shipped.
// Without a usable archive, the snapshot is [Snapshot.Missing].
func (c Checkout) Starter(e Exercise) Snapshot {
	archive, _ := os.ReadFile(c.Path(e.StarterFile())) // no archive holds as little as an empty one
	return unpackStarter(e, archive)
}

// NoStarter is the error for an exercise whose starter has not been recorded.
func NoStarter(e Exercise) error { return message.ExportNoStarter.Err(e.Dir(), e.StarterFile()) }

// PackStarter gives the content of the exercise's [Exercise.StarterFile]. It refuses
// a file that would not come out again as it went in.
func PackStarter(e Exercise, files Files) ([]byte, error) {
	archive := txtar.Archive{Comment: []byte("Recorded by `make starters` from " + e.Dir() + ".\n")}
	for _, name := range files.Names() {
		archive.Files = append(archive.Files, txtar.File{Name: path.Join(e.Dir(), name), Data: withUnixLines(files[name])})
	}
	packed := txtar.Format(&archive)
	unpacked := unpackStarter(e, packed).Files
	for _, name := range files.Names() {
		if !bytes.Equal(unpacked[name], withUnixLines(files[name])) {
			return nil, message.StarterUnpackable.Err(path.Join(e.Dir(), name))
		}
	}
	return packed, nil
}

func unpackStarter(e Exercise, archive []byte) Snapshot {
	tree, err := txtar.FS(txtar.Parse(withUnixLines(archive)))
	if err != nil {
		return missingSnapshot()
	}
	return ReadSnapshotFS(tree, e.Dir())
}

// withUnixLines undoes what git or an editor on Windows may do to a file.
func withUnixLines(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
