package katatest

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Zip packs files under exactly their names, however odd. Those that links
// names become symbolic links, whose content is their target.
func Zip(t testing.TB, files Files, links ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range files.Names() {
		header := &zip.FileHeader{Name: name}
		if len(files[name]) > 0 {
			header.Method = zip.Deflate
		}
		if slices.Contains(links, name) {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		file, err := archive.CreateHeader(header)
		require.NoError(t, err)
		_, err = file.Write(files[name])
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return packed.Bytes()
}

// Layout packs into a zip each file whose path passes through a name that ends in .zip.
func Layout(t testing.TB, files Files) Files {
	laid, inZip := Files{}, map[string]Files{}
	for name, content := range files {
		outer, inner, isInZip := strings.Cut(name, ".zip/")
		if !isInZip {
			laid[name] = content
			continue
		}
		if inZip[outer] == nil {
			inZip[outer] = Files{}
		}
		inZip[outer][inner] = content
	}
	for outer, inner := range inZip {
		laid[outer+".zip"] = Zip(t, Layout(t, inner))
	}
	return laid
}
