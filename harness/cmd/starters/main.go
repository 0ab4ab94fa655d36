// Command starters records the learner's files of each exercise as its pristine
// starter, unless they pass. With -check it only reports where the two differ.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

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
			err = errors.Join(err, fmt.Errorf("%s has changed; if that is meant, run `make starters`", exercise.Dir()))
		}
		return err
	}
	// After Ctrl-C the old starters must be put back.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if err := export.RecordStarters(ctx, checkout, edited); err != nil {
		return err
	}
	for _, exercise := range edited {
		fmt.Println("recording", exercise.Dir())
	}
	return nil
}
