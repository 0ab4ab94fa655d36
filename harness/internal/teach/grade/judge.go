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
func (g *grader) judge(ctx context.Context, answer handin.Answer) (Step, error) {
	result, err := runUnlessSlow(
		func() (runner.Result, error) { return g.run(ctx, answer, g.Timeout) },
		func() error {
			// If even the starter needs half of the time, the machine is too slow.
			_, err := g.runStarter(ctx, answer.Exercise, g.Timeout/2)
			return err
		},
	)
	result.Exercise = answer.Exercise // a run that was cut short may give no result at all
	step := g.scoreStep(result)
	if errors.Is(err, errTimedOut) {
		step.ProblemKind, step.Problem = TimedOut, message.GradeTimedOut.With(g.Timeout.String())
	} else if err != nil {
		return Step{}, err
	}
	work := kata.ReadSnapshot(answer.Tree, answer.Exercise.Dir())
	// Deleting a file is no edit, but may be all that a fix takes.
	step.Attempted = g.starters.Attempted(answer.Exercise, work) || answer.HasRefused || step.Score.Value > 0
	if !step.Attempted {
		return step, nil
	}
	needs := tip.NeedsOf(answer.Exercise.Dir(), work.Files)
	for _, need := range needs {
		step.EngineDependent = append(step.EngineDependent, need.Place())
	}
	if unmet := needs.UnmetBy(g.engine.Vendor, g.engine.Version); len(unmet) > 0 && !step.Module.Full() {
		step.ProblemKind, step.Problem = OldEngine, message.GradeOldEngine.With(unmet[0].Place(), needs.Engines())
		step.Score.IsWithheld, step.Module.Score.IsWithheld = true, true
	}
	if g.Partial && !step.Module.Full() && canEarnPart(result) {
		starter, err := g.starterResult[answer.Exercise]()
		step.creditBeyond(g.scoreStep(starter).Module)
		return step, err
	}
	return step, nil
}

var errTimedOut = errors.New("the run reached its time limit")

// runUnlessSlow returns errTimedOut only where the submission is at fault:
// the delay repeats, and checkSpeed finds the machine fast enough both times.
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
	g.mutex.Lock()
	answer, err := g.store.Add(exercise, starter)
	g.mutex.Unlock()
	if err != nil {
		return runner.Result{}, err
	}
	result, err := g.run(ctx, answer, limit)
	if errors.Is(err, errTimedOut) {
		err = message.GradeSlowStarter.Err(exercise.Dir(), g.Timeout.String(), limit.String())
	}
	return result, err
}

// run runs the specs on an answer. With errTimedOut it returns the result so far.
func (g *grader) run(ctx context.Context, answer handin.Answer, limit time.Duration) (runner.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	env := append(g.engine.Settings(), "KATA_REFUSED="+answer.Refusals(), "KATA_SEED="+strconv.FormatInt(g.Seed, 10))
	options := runner.Options{Tree: answer.Tree, Env: env, Parallel: g.enginesAtOnce}
	result, err := g.runner.Run(ctx, answer.Exercise, options)
	switch {
	case result.Has(verdict.Changed):
		return result, message.GradeChanged.Err(answer.Exercise.Dir())
	case errors.Is(err, context.DeadlineExceeded):
		return result, cmp.Or(result.SetupError(), errTimedOut)
	}
	return result, cmp.Or(err, result.SetupError())
}
