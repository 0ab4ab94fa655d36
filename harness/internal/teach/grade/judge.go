package grade

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"tfkata/harness/internal/judge/supervisor"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/tip"
)

// judge scores one answer.
func (g *grader) judge(ctx context.Context, work handin.Work) (Step, error) {
	result, err := runUnlessSlow(
		func() (runner.Result, error) { return g.run(ctx, work, g.Timeout) },
		func() error {
			// The starter is known to be honest, so where it needs half of the time the machine is too slow.
			_, err := g.runStarter(ctx, work.Exercise, g.Timeout/2)
			return err
		},
	)
	result.Exercise = work.Exercise // a run that was cut short may give no result at all
	step := scoreStep(result)
	switch {
	case errors.Is(err, errTimedOut):
		step.ProblemKind, step.Problem = TimedOut, message.GradeTimedOut.With(g.Timeout.String())
	case err != nil:
		return Step{}, err
	}
	// Deleting a file is no edit, but may be all that a fix takes.
	step.Attempted = g.starters.Attempted(work.Exercise, work.Snapshot) || step.Score > 0
	if step.Attempted {
		step.EngineDependent = append(step.EngineDependent, nullGuards(work)...)
	}
	return step, nil
}

// nullGuards gives the place of each condition that guards against null in a way that only newer engines accept.
func nullGuards(work handin.Work) (places []string) {
	for _, need := range tip.NeedsOf(work.Exercise.Dir(), work.Files) {
		places = append(places, need.Place())
	}
	return places
}

var errTimedOut = errors.New("the run reached its time limit")

// runUnlessSlow gives errTimedOut only for a delay that is the submission's:
// one that repeats, while checkSpeed finds the machine fast enough both times.
func runUnlessSlow(run func() (runner.Result, error), checkSpeed func() error) (result runner.Result, err error) {
	supervisor.Repeat(func() supervisor.Ending {
		result, err = run()
		if errors.Is(err, errTimedOut) {
			err = cmp.Or(checkSpeed(), err)
		}
		if errors.Is(err, errTimedOut) {
			return supervisor.Doubtful
		}
		return supervisor.Final
	})
	return result, err
}

func (g *grader) runStarter(ctx context.Context, exercise kata.Exercise, limit time.Duration) (runner.Result, error) {
	starter := g.checkout.Starter(exercise)
	if len(starter.Refused) > 0 {
		return runner.Result{}, kata.NoStarter(exercise)
	}
	result, err := g.run(ctx, handin.Work{Exercise: exercise, Snapshot: starter}, limit)
	if errors.Is(err, errTimedOut) {
		err = message.GradeSlowStarter.Err(exercise.Dir(), g.Timeout.String(), limit.String())
	}
	return result, err
}

// run runs the specs on work. With errTimedOut it gives the result so far.
func (g *grader) run(ctx context.Context, work handin.Work, limit time.Duration) (result runner.Result, err error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err = work.Stage(func(tree string, env ...string) (err error) {
		env = append(env, "KATA_SEED="+strconv.FormatInt(g.Seed, 10))
		options := runner.Options{Tree: tree, Env: append(env, g.engine.Settings()...), Parallel: g.enginesAtOnce}
		result, err = g.runner.Run(limited, work.Exercise, options)
		switch {
		case result.Has(verdict.Changed):
			return message.GradeChanged.Err(work.Exercise.Dir())
		case errors.Is(err, context.DeadlineExceeded):
			return cmp.Or(result.SetupError(), errTimedOut)
		}
		return cmp.Or(err, result.SetupError())
	})
	return result, err
}
