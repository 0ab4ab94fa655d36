// Command starters records the learner's files of each exercise as its pristine
// starter, unless they pass. With -check it only reports where the two differ.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/teach/export"
)

func main() {
	check := flag.Bool("check", false, "report drift instead of recording")
	flag.Parse()
	if err := run(*check); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(check bool) error {
	checkout, err := kata.Find(".")
	if err != nil {
		return err
	}
	edited, err := export.Unrecorded(checkout)
	if err != nil || len(edited) == 0 {
		return err
	}
	if check {
		for _, exercise := range edited {
			err = errors.Join(err, fmt.Errorf("%s differs from %s; if that is meant, run `make starters`", exercise.Dir(), exercise.StarterFile()))
		}
		return err
	}
	if err := export.RecordStarters(context.Background(), checkout, edited); err != nil {
		return err
	}
	for _, exercise := range edited {
		fmt.Println("recording", exercise.Dir())
	}
	return nil
}
