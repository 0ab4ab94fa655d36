package kata

import (
	"bytes"
	"fmt"
	"os"
	"path"

	"golang.org/x/tools/txtar"

	"tfkata/harness/internal/message"
)

// StarterFile is the txtar archive of the learner's files as they are shipped.
func (e Exercise) StarterFile() string { return "harness/testdata/starters/" + string(e) + ".txtar" }

// Starter gives the learner's files of an exercise as they were shipped.
// Without a usable archive, the snapshot is [Snapshot.Missing].
func (c Checkout) Starter(e Exercise) Snapshot {
	archive, _ := os.ReadFile(c.Path(e.StarterFile())) // no archive holds as little as an empty one
	tree, err := txtar.FS(txtar.Parse(AsUnix(archive)))
	if err != nil {
		return missingSnapshot()
	}
	return ReadSnapshotFS(tree, e.Dir())
}

// NoStarter is the error for an exercise whose starter has not been recorded.
func NoStarter(e Exercise) error { return message.ExportNoStarter.Err(e.Dir(), e.StarterFile()) }

// RecordStarter makes the exercise's present files its starter. It refuses a file
// that would not come out of the archive as it went in.
func (c Checkout) RecordStarter(e Exercise) error {
	work := ReadSnapshot(string(c), e.Dir())
	if len(work.Refused) > 0 {
		return fmt.Errorf("%s: %w", e.Dir(), &work.Refused[0])
	}
	archive := txtar.Archive{Comment: []byte("Recorded by `make starters` from " + e.Dir() + ".\n")}
	for _, name := range work.Files.Names() {
		file := txtar.File{Name: path.Join(e.Dir(), name), Data: AsUnix(work.Files[name])}
		alone := txtar.Parse(txtar.Format(&txtar.Archive{Files: []txtar.File{file}}))
		if !bytes.Equal(alone.Files[0].Data, file.Data) {
			return message.StarterUnpackable.Err(file.Name)
		}
		archive.Files = append(archive.Files, file)
	}
	return Files{e.StarterFile(): txtar.Format(&archive)}.Write(string(c))
}
