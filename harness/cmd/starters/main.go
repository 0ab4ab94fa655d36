// Command starters records the learner's files in steps/ as the pristine
// starters. With -check it only reports where the two differ.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"tfkata/harness/internal/kata"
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
	steps, err := checkout.Steps()
	for _, step := range steps {
		work := kata.ReadSnapshot(string(checkout), step.Dir())
		switch {
		case len(work.Refused) > 0:
			err = errors.Join(err, fmt.Errorf("%s: %w", step.Dir(), &work.Refused[0]))
		case work.Digest() == kata.ReadSnapshot(string(checkout), step.StarterDir()).Digest():
		case check:
			err = errors.Join(err, fmt.Errorf("%s differs from %s; if that is meant, run `make starters`", step.Dir(), step.StarterDir()))
		default:
			fmt.Println("recording", step.Dir())
			err = errors.Join(err, os.RemoveAll(checkout.Path(step.StarterDir())), work.Files.Write(checkout.Path(step.StarterDir())))
		}
	}
	return err
}
