package learn

import (
	"context"
	"os"
	"path/filepath"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// TrySpecs does all that a check does, and gives the step that it tried: it compiles
// every step's specs, and runs the first step's. They run on the pristine starter,
// so the learner's own mistakes play no part.
func TrySpecs(ctx context.Context, checkout kata.Checkout, progress func(string)) (kata.Exercise, error) {
	if _, err := checkout.Tree(); err != nil {
		return "", err
	}
	tree, err := os.MkdirTemp("", "tfkata-")
	if err != nil {
		return "", message.NoScratch.Err(err.Error())
	}
	defer os.RemoveAll(tree)
	course, err := NewCourse(checkout, tree, progress)
	if err != nil {
		return "", err
	}
	steps := course.Of(kata.Steps)
	if len(steps) == 0 {
		return "", message.NotInKata.Err()
	}
	step := steps[0]
	starter, err := readStarter(checkout, step)
	if err != nil {
		return "", err
	}
	if err := starter.Files.Write(filepath.Join(tree, step.Dir())); err != nil {
		return "", message.NoScratch.Err(err.Error())
	}
	if err := course.Compile(ctx, steps...); err != nil {
		return "", err
	}
	result, err := course.Check(ctx, step)
	if err != nil {
		return step, err
	}
	for _, spec := range result.Specs {
		if spec.Fault == verdict.Load { // a starter gives wrong answers, but it always loads
			return step, message.SetupProblem.Err(string(step), spec.Message)
		}
	}
	return step, nil
}
