// Command dist packs the students' copy and the Classroom 50 bundle into the directory that it is given.
package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"time"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/teach/export"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: go run ./harness/cmd/dist DIR")
	}
	checkout, err := kata.Find(".")
	if err != nil {
		return err
	}
	students, err := export.Students(checkout)
	if err != nil {
		return err
	}
	if note := export.NoteOnUnrecorded(checkout); note != "" {
		fmt.Fprintln(os.Stderr, note)
	}
	if err := pack(args[0]+"/tfkata-students.zip", "tfkata", students); err != nil {
		return err
	}
	return pack(args[0]+"/tfkata-classroom50.zip", "", export.Bundle(students))
}

// pack writes a zip with the files under the directory top, which may be "". Equal files give equal bytes.
func pack(target, top string, files kata.Files) error {
	var packed bytes.Buffer
	fixedDate := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	archive := zip.NewWriter(&packed)
	for _, name := range files.Names() {
		header := &zip.FileHeader{Name: path.Join(top, name), Method: zip.Deflate, Modified: fixedDate}
		header.SetMode(0o644)
		// Writing to memory cannot fail.
		file, _ := archive.CreateHeader(header)
		_, _ = file.Write(files[name])
	}
	if err := errors.Join(archive.Close(), kata.Files{target: packed.Bytes()}.Write("")); err != nil {
		return err
	}
	fmt.Println(target)
	return nil
}
