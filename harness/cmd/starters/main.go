// Command starters records the learner's files in steps/ as the pristine
// starters. With -check it only reports where the two differ.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"tfkata/harness/internal/layout"
	"tfkata/harness/internal/learner"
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
	kata, err := layout.Find(".")
	if err != nil {
		return err
	}
	steps, err := kata.Steps()
	for _, step := range steps {
		work := learner.Read(string(kata), step.Dir())
		switch {
		case len(work.Refused) > 0:
			err = errors.Join(err, fmt.Errorf("%s: %w", step.Dir(), &work.Refused[0]))
		case work.Digest() == learner.Read(string(kata), step.StarterDir()).Digest():
		case check:
			err = errors.Join(err, fmt.Errorf("%s differs from %s; if that is meant, run `make starters`", step.Dir(), step.StarterDir()))
		default:
			fmt.Println("recording", step.Dir())
			err = errors.Join(err, os.RemoveAll(kata.Path(step.StarterDir())), work.Files.Write(kata.Path(step.StarterDir())))
		}
	}
	return err
}
