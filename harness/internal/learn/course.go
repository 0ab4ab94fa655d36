package learn

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// Course is some steps, ready to be checked.
type Course struct {
	Steps    []kata.Exercise
	runner   *runner.Runner
	options  runner.Options
	progress func(string)
}

// OpenCourse checks the set-up, and compiles the specs of the given steps, or of all.
// It tells progress what it is busy with.
func OpenCourse(ctx context.Context, checkout kata.Checkout, progress func(string), steps ...kata.Exercise) (*Course, error) {
	if _, err := kata.Seed(); err != nil {
		return nil, err
	}
	found, err := engine.Find(ctx, checkout)
	if err != nil {
		return nil, err
	}
	if len(steps) == 0 {
		if steps, err = checkout.Steps(); err != nil {
			return nil, err
		}
	}
	progress(message.Compiling.String())
	built, err := runner.Build(ctx, checkout, steps...)
	return &Course{Steps: steps, runner: built, options: runner.Options{Env: found.Settings()}, progress: progress}, err
}

// Check judges one step as it is now. A problem of the set-up is an error.
func (c *Course) Check(ctx context.Context, step kata.Exercise) (runner.Result, error) {
	c.progress(message.Checking.With(string(step)))
	for {
		result, err := c.runner.Run(ctx, step, c.options)
		if err != nil {
			return result, err
		}
		if !result.Has(verdict.Changed) {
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
func (c *Course) NextUnsolved(ctx context.Context, after kata.Exercise) (*runner.Result, error) {
	at := slices.Index(c.Steps, after)
	for _, step := range slices.Concat(c.Steps[at+1:], c.Steps[:max(at, 0)]) {
		if result, err := c.Check(ctx, step); err != nil || !result.Passed() {
			return &result, err
		}
	}
	return nil, nil
}
