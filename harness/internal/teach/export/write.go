package export

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Write puts the students' copy into dir, which must be new or empty. If it fails, it leaves no file there.
func Write(ctx context.Context, checkout kata.Checkout, dir string, vendor bool) error {
	// Files.Write cleans its paths, so the directory that is checked here must be the cleaned one.
	entries, err := os.ReadDir(filepath.Clean(dir))
	switch {
	case dir == "":
		return message.ExportUnwritten.Err(`""`, fs.ErrInvalid.Error())
	case len(entries) > 0:
		return message.ExportNotEmpty.Err(strconv.Quote(dir))
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return message.ExportUnwritten.Err(strconv.Quote(dir), err.Error())
	}
	files, err := Students(checkout)
	if err == nil && vendor {
		err = addVendor(ctx, checkout, files)
	}
	if err != nil {
		return err
	}
	if err := files.Write(dir); err != nil {
		for name := range files {
			top, _, _ := strings.Cut(name, "/")
			os.RemoveAll(filepath.Join(dir, top))
		}
		return message.ExportUnwritten.Err(strconv.Quote(dir), err.Error())
	}
	return nil
}

// vendorList exists wherever a copy has the Go libraries.
const vendorList = "vendor/modules.txt"

// addVendor adds the checkout's Go libraries to files.
func addVendor(ctx context.Context, checkout kata.Checkout, files kata.Files) error {
	c := collector{checkout: checkout, files: files}
	// A checkout that has its own may well be offline. Those of a workspace would not fit the copy.
	list, err := os.ReadFile(checkout.Path(vendorList))
	if err != nil || bytes.HasPrefix(list, []byte("## workspace")) {
		temp, err := kata.NewScratch()
		if err != nil {
			return err
		}
		defer os.RemoveAll(temp)
		c.checkout = kata.Checkout(temp)
		cmd := exec.CommandContext(ctx, "go", "mod", "vendor", "-o", c.checkout.Path("vendor"))
		cmd.Dir = string(checkout)
		cmd.Env = append(cmd.Environ(), "GOWORK=off")
		if printed, err := cmd.CombinedOutput(); err != nil {
			return message.ExportNoVendor.Err(console.Shorten(err.Error()+"\n"+string(printed), 2000))
		}
	}
	c.takeAll("vendor", func(string) bool { return true })
	return c.err
}
