package handin

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// The limits of a zip. Its files are read one by one, within the limits of package kata.
const (
	maxEntries    = 50_000
	maxIndexBytes = 8 << 20
	maxPathBytes  = 1024
	// A zip inside a zip is held in memory.
	maxInnerZipBytes = 64 << 20
	// A platform's download is one zip, and a student's upload in it is another.
	maxZipDepth = 2
)

// badZip says why an archive cannot be used. It is a fault of the submission, and not of the grader.
type badZip struct{ error }

func brokenZip(err error) error { return badZip{message.ZipBroken.Err(kata.WithoutPath(err).Error())} }

func zipTooLarge(limit message.Text, value int) error { return badZip{limit.Err(strconv.Itoa(value))} }

// IsZip reports whether name is a zip's.
func IsZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// openZip reads the index of a zip, and none of its files.
func openZip(source io.ReaderAt, size int64) (fs.FS, error) {
	metered := &meteredReader{source, maxIndexBytes}
	archive, err := zip.NewReader(metered, size)
	switch {
	case metered.budget < 0:
		return nil, zipTooLarge(message.ZipTooManyEntries, maxEntries)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // the file system of a zip confines every name
		return nil, brokenZip(err)
	}
	metered.budget = math.MaxInt64
	for _, entry := range archive.File {
		entry.Name = portableName(entry.Name)
	}
	archive.File = slices.DeleteFunc(archive.File, func(entry *zip.File) bool {
		return strings.HasPrefix(entry.Name, macMetadata+"/")
	})
	return archive, checkIndex(archive.File, size)
}

// portableName undoes what Windows does to the names in a zip. The order
// matters, since the second byte of a Shift_JIS character can be a backslash.
func portableName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = japanese.ShiftJIS.NewDecoder().String(name) // it replaces what it cannot decode
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func checkIndex(entries []*zip.File, size int64) error {
	const encryptedFlag = 1
	paths, unclaimed := map[string]bool{}, uint64(size)
	for _, entry := range entries {
		switch {
		case len(entry.Name) > maxPathBytes:
			return zipTooLarge(message.ZipPathTooLong, maxPathBytes)
		case entry.Flags&encryptedFlag != 0:
			return badZip{message.ZipEncrypted.Err()}
		case entry.CompressedSize64 > unclaimed:
			return brokenZip(zip.ErrFormat) // entries share their data, as in a zip bomb
		}
		unclaimed -= entry.CompressedSize64
		// A directory takes memory even where it has no entry of its own.
		for name := path.Clean(entry.Name); name != "." && !paths[name]; name = path.Dir(name) {
			paths[name] = true
		}
		if len(paths) > maxEntries {
			return zipTooLarge(message.ZipTooManyEntries, maxEntries)
		}
	}
	return nil
}

func (d directory) openInnerZip(name string, size int64) (fs.FS, error) {
	if d.zipDepth == maxZipDepth {
		return nil, zipTooLarge(message.ZipTooDeep, maxZipDepth)
	}
	if size < 0 || size > maxInnerZipBytes {
		return nil, zipTooLarge(message.ZipInnerTooLarge, maxInnerZipBytes>>20)
	}
	// The reader of a zip fails at the first byte beyond the size that the index states.
	content, err := fs.ReadFile(d.files, name)
	if err != nil {
		return nil, brokenZip(err)
	}
	return openZip(bytes.NewReader(content), size)
}

// meteredReader fails once more than its budget of bytes has been asked for.
type meteredReader struct {
	source io.ReaderAt
	budget int64
}

func (m *meteredReader) ReadAt(buffer []byte, offset int64) (int, error) {
	m.budget -= int64(len(buffer))
	if m.budget < 0 {
		return 0, io.ErrShortBuffer
	}
	return m.source.ReadAt(buffer, offset)
}
