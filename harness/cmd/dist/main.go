// Command dist packs the students' copy and the Classroom 50 bundle into the directory that it is given.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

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
	if err := pack(filepath.Join(args[0], "tfkata-students.zip"), "tfkata", students); err != nil {
		return err
	}
	return pack(filepath.Join(args[0], "tfkata-classroom50.zip"), "", export.Bundle(students))
}

func pack(path, top string, files kata.Files) error {
	packed, err := export.Zip(top, files)
	if err == nil {
		err = kata.Files{filepath.Base(path): packed}.Write(filepath.Dir(path))
	}
	if err == nil {
		fmt.Println(path)
	}
	return err
}
