package export

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Write puts the students' copy into dir, which must be new or empty. If it
// fails it removes what it wrote.
func Write(ctx context.Context, checkout kata.Checkout, dir string, vendor bool) (err error) {
	entries, err := os.ReadDir(dir)
	isNew := errors.Is(err, fs.ErrNotExist) && dir != ""
	switch {
	case len(entries) > 0:
		return message.ExportNotEmpty.Err(strconv.Quote(dir))
	case err != nil && !isNew:
		return message.ExportUnwritten.Err(strconv.Quote(dir), err.Error())
	}
	files, err := Students(checkout)
	if err != nil {
		return err
	}
	if isNew {
		// Mkdir fails if anything has the name after all, so the tidying below removes only what is ours.
		dir = filepath.Clean(dir)
		if err := errors.Join(os.MkdirAll(filepath.Dir(dir), 0o777), os.Mkdir(dir, 0o777)); err != nil {
			return message.ExportUnwritten.Err(strconv.Quote(dir), err.Error())
		}
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			discard(dir, files, isNew)
		}
	}()
	if err := files.Write(dir); err != nil {
		return message.ExportUnwritten.Err(strconv.Quote(dir), err.Error())
	}
	if vendor {
		return writeVendor(ctx, checkout, filepath.Join(dir, "vendor"))
	}
	return nil
}

func discard(dir string, files kata.Files, isNew bool) {
	for _, name := range append(files.Names(), "vendor") {
		top, _, _ := strings.Cut(name, "/")
		os.RemoveAll(filepath.Join(dir, top))
	}
	if isNew {
		os.Remove(dir)
	}
}

// writeVendor puts the checkout's Go libraries into dir, which must not exist.
func writeVendor(ctx context.Context, checkout kata.Checkout, dir string) error {
	// A checkout that has its own may well be offline. That of a workspace would not fit the copy.
	list, err := os.ReadFile(checkout.Path("vendor/modules.txt"))
	if err == nil && !bytes.HasPrefix(list, []byte("## workspace")) {
		if err := os.CopyFS(dir, os.DirFS(checkout.Path("vendor"))); err != nil {
			return message.ExportUnwritten.Err(strconv.Quote(dir), err.Error())
		}
		return nil
	}
	dir, err = filepath.Abs(dir)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "go", "mod", "vendor", "-o", dir)
	cmd.Dir = string(checkout)
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	printed, err := cmd.CombinedOutput()
	if err != nil {
		return message.ExportNoVendor.Err(console.Shorten(strings.TrimSpace(err.Error()+"\n"+string(printed)), 2000))
	}
	return nil
}

// Zip packs files under the directory top, which may be "". Equal files give equal bytes.
func Zip(top string, files kata.Files) ([]byte, error) {
	var packed bytes.Buffer
	fixedDate := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	archive := zip.NewWriter(&packed)
	for _, name := range files.Names() {
		header := &zip.FileHeader{Name: path.Join(top, name), Method: zip.Deflate, Modified: fixedDate}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
