package learn

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// Course checks the exercises of a checkout. It finds the engine, and compiles an exercise's
// specs, when they are first needed. Its methods must be called one at a time.
type Course struct {
	Checkout kata.Checkout
	// Tree holds the learner's files.
	Tree string
	// Exercises are in the order in which a learner takes them.
	Exercises []kata.Exercise

	progress func(string)
	// settings name the engine to the specs.
	settings []string
	compiled map[kata.Exercise]*runner.Runner
}

// NewCourse gives a course that tells progress what it is busy with.
func NewCourse(checkout kata.Checkout, tree string, progress func(string)) (*Course, error) {
	exercises, err := checkout.Exercises()
	return &Course{checkout, tree, exercises, progress, nil, map[kata.Exercise]*runner.Runner{}}, err
}

// Of returns the exercises of one track.
func (c *Course) Of(track kata.Track) []kata.Exercise { return track.Among(c.Exercises) }

// laterTracks returns the tracks that follow the steps.
func (c *Course) laterTracks() []kata.Track {
	return slices.DeleteFunc(kata.TracksOf(c.Exercises), func(track kata.Track) bool { return track == kata.Steps })
}

// Compile prepares the specs of several exercises in one go, which is quicker than one by one.
func (c *Course) Compile(ctx context.Context, exercises ...kata.Exercise) error {
	missing := slices.DeleteFunc(slices.Clone(exercises), func(e kata.Exercise) bool { return c.compiled[e] != nil })
	if len(missing) == 0 {
		return nil
	}
	if c.settings == nil {
		_, badSeed := kata.Seed()
		found, err := engine.Find(ctx, c.Checkout)
		if err := cmp.Or(badSeed, err); err != nil {
			return err
		}
		c.settings = found.Settings()
	}
	if runner.IsFirstBuild(c.Checkout) {
		c.progress(message.Compiling.String())
	} else {
		c.progress(message.Preparing.String())
	}
	built, err := runner.Build(ctx, c.Checkout, missing...)
	if err != nil {
		return err
	}
	for _, exercise := range missing {
		c.compiled[exercise] = built
	}
	return nil
}

// Check judges one exercise as it is now. A problem of the set-up is an error.
func (c *Course) Check(ctx context.Context, exercise kata.Exercise) (runner.Result, error) {
	return c.CheckLive(ctx, exercise, func(runner.Spec) {})
}

// CheckLive is [Course.Check], and hands the first failure to early while
// the other specs still run. It does so only for a failure that is the learner's.
func (c *Course) CheckLive(ctx context.Context, e kata.Exercise, early func(runner.Spec)) (runner.Result, error) {
	if err := c.Compile(ctx, e); err != nil {
		return runner.Result{}, err
	}
	c.progress(message.Checking.With(string(e)))
	options := runner.Options{Tree: c.Tree, Env: c.settings}
	options.OnFirstFailure = func(spec runner.Spec) {
		if spec.Fault != verdict.Setup && spec.Fault != verdict.Changed && spec.Message != "" {
			early(spec)
		}
	}
	for { // a save during the run spoils it, so it is run again
		result, err := c.compiled[e].Run(ctx, e, options)
		if err != nil {
			return result, err
		}
		if !result.Has(verdict.Changed) {
			return result, result.SetupError()
		}
	}
}

// CheckAll judges each of the exercises.
func (c *Course) CheckAll(ctx context.Context, exercises []kata.Exercise) ([]runner.Result, error) {
	if err := c.Compile(ctx, exercises...); err != nil {
		return nil, err
	}
	results := make([]runner.Result, len(exercises))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2) // one exercise fills the cores, except while it starts and ends
	for i, exercise := range exercises {
		group.Go(func() (err error) {
			results[i], err = c.Check(ctx, exercise)
			return err
		})
	}
	return results, group.Wait()
}

// firstUnsolved judges the exercises in order, up to the first that fails. It gives nil where all pass.
func (c *Course) firstUnsolved(ctx context.Context, exercises []kata.Exercise) (*runner.Result, error) {
	for _, exercise := range exercises {
		result, err := c.Check(ctx, exercise)
		if err != nil {
			return nil, err
		}
		if !result.Passed() {
			return &result, nil
		}
	}
	return nil, nil
}

// Outlook is what is left for a learner who has solved every step.
type Outlook struct {
	// Solved lists the later tracks that are solved too, and Track is the one after them, or "".
	Solved []kata.Track
	Track  kata.Track
	// Next is the first unsolved exercise of Track, or nil.
	Next *runner.Result
	// Problem says why Track cannot be judged, for example on an old engine.
	// It is no error of the command, since the steps are solved all the same.
	Problem error
}

// Outlook looks for the first unsolved exercise after the steps. Its error is ctx's own.
func (c *Course) Outlook(ctx context.Context) (Outlook, error) {
	return c.outlookBy(ctx, c.firstUnsolved)
}

// outlookBy goes through the later tracks until firstUnsolved finds an exercise, or fails.
func (c *Course) outlookBy(
	ctx context.Context, firstUnsolved func(context.Context, []kata.Exercise) (*runner.Result, error),
) (Outlook, error) {
	var outlook Outlook
	for _, track := range c.laterTracks() {
		outlook.Next, outlook.Problem = firstUnsolved(ctx, c.Of(track))
		if outlook.Next != nil || outlook.Problem != nil {
			outlook.Track = track
			break
		}
		outlook.Solved = append(outlook.Solved, track)
	}
	return outlook, ctx.Err()
}
