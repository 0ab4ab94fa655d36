// Package course derives a learner's progress from the specs. Nothing is stored.
package course

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"tfkata/harness/internal/attr"
	"tfkata/harness/internal/engine"
	"tfkata/harness/internal/layout"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/seed"
)

// Course is some steps, ready to be checked.
type Course struct {
	Steps    []layout.Step
	runner   *runner.Runner
	options  runner.Options
	progress func(string)
}

// Open checks the set-up, and compiles the specs of the given steps, or of all.
// It tells progress what it is busy with.
func Open(ctx context.Context, kata layout.Kata, progress func(string), steps ...layout.Step) (*Course, error) {
	if _, err := seed.Chosen(); err != nil {
		return nil, err
	}
	found, err := engine.Find(ctx, kata)
	if err != nil {
		return nil, err
	}
	if len(steps) == 0 {
		if steps, err = kata.Steps(); err != nil {
			return nil, err
		}
	}
	progress(message.Compiling.String())
	built, err := runner.Build(ctx, kata, steps...)
	return &Course{Steps: steps, runner: built, options: runner.Options{Env: found.Settings()}, progress: progress}, err
}

// Check judges one step as it is now. A problem of the set-up is an error.
func (c *Course) Check(ctx context.Context, step layout.Step) (runner.Result, error) {
	c.progress(message.Checking.With(string(step)))
	for {
		result, err := c.runner.Run(ctx, step, c.options)
		if err != nil {
			return result, err
		}
		if !result.Has(attr.Changed) {
			return result, result.SetupError()
		}
	}
}

// CheckAll judges every step.
func (c *Course) CheckAll(ctx context.Context) ([]runner.Result, error) {
	results := make([]runner.Result, len(c.Steps))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2) // one step fills the cores, except while it starts and ends
	for i, step := range c.Steps {
		group.Go(func() (err error) {
			results[i], err = c.Check(ctx, step)
			return err
		})
	}
	return results, group.Wait()
}

// NextUnsolved judges the steps that follow the given one, then those before
// it, up to the first that fails. After "" it begins with the first step. It
// gives nil where all pass.
func (c *Course) NextUnsolved(ctx context.Context, after layout.Step) (*runner.Result, error) {
	at := slices.Index(c.Steps, after)
	for _, step := range slices.Concat(c.Steps[at+1:], c.Steps[:max(at, 0)]) {
		if result, err := c.Check(ctx, step); err != nil || !result.Passed() {
			return &result, err
		}
	}
	return nil, nil
}
