// Command starters records the learner's files of the named exercises as their starters. With no name,
// it lists the exercises that differ from their starters, and with -check it then fails if there are any.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/export"
)

func main() {
	check := flag.Bool("check", false, "fail if an exercise differs from its starter")
	flag.Parse()
	names := strings.Fields(strings.ReplaceAll(strings.Join(flag.Args(), " "), ",", " "))
	if err := run(*check, names); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(check bool, names []string) error {
	checkout, err := kata.Find(".")
	if err != nil {
		return err
	}
	if len(names) > 0 && !check {
		return record(checkout, names)
	}
	note := export.NoteOnUnrecorded(checkout)
	if check && note != "" {
		return errors.New(note)
	}
	fmt.Println(cmp.Or(note, message.StartersMatch.String()))
	return nil
}

func record(checkout kata.Checkout, names []string) error {
	var exercises []kata.Exercise
	for _, name := range names {
		exercise, err := checkout.Resolve(name)
		if err != nil {
			return err
		}
		exercises = append(exercises, exercise)
	}
	// After Ctrl-C the old starters must be put back.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if err := export.RecordStarters(ctx, checkout, exercises); err != nil {
		return err
	}
	for _, exercise := range exercises {
		fmt.Println(message.StarterRecorded.With(exercise.Dir()))
	}
	return nil
}
