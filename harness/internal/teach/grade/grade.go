// Package grade scores submissions with the grader's own specs. Of a
// submission it reads the learner's files and the id of its commit, and nothing else.
package grade

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// Options are the instructor's choices.
type Options struct {
	Seed int64
	// Timeout bounds one step of one submission. It is for a module that is
	// slow in every case, since the supervisor stops one that hangs.
	Timeout time.Duration
	// Compiling and Judged report progress, one call at a time.
	Compiling func(engine string)
	Judged    func(done, total int)
}

// answer is one step's work, which any number of submissions may share.
type answer struct {
	step   kata.Exercise
	digest string
	// folder is the first submission that holds it.
	folder Folder
	scored Step
}

type grader struct {
	Options
	engine engine.Engine
	runner *runner.Runner
}

// Run grades the folders. An error is always the grader's own, and never a student's.
func Run(ctx context.Context, checkout kata.Checkout, folders []Folder, options Options) (Report, error) {
	steps, err := checkout.Steps()
	if err != nil || len(steps) == 0 {
		return Report{}, errors.Join(message.GradeNoSteps.Err(), err)
	}
	g, report := grader{Options: options}, Report{Seed: options.Seed}
	if g.engine, err = engine.Find(ctx, checkout); err != nil {
		return Report{}, err
	}
	if report.Engine, err = g.engine.Trial(ctx); err != nil {
		return Report{}, err
	}
	g.Compiling(report.Engine)
	if g.runner, err = runner.Build(ctx, checkout, steps...); err != nil {
		return Report{}, err
	}
	distinct, byFolder := collect(steps, folders)
	if err := g.judgeAll(ctx, distinct); err != nil {
		return Report{}, err
	}
	for i, folder := range folders {
		var scored []Step
		for _, answer := range byFolder[i] {
			scored = append(scored, answer.scored)
		}
		report.Submissions = append(report.Submissions, scoreSubmission(folder, scored))
	}
	return report, nil
}

// collect keeps digests and not files, so that a large class fits in memory.
func collect(steps []kata.Exercise, folders []Folder) (distinct []*answer, byFolder [][]*answer) {
	byFolder = make([][]*answer, len(folders))
	for _, step := range steps {
		seen := map[string]*answer{}
		for i, folder := range folders {
			work := kata.ReadSnapshot(folder.Tree, step.Dir())
			digest := work.Digest()
			switch {
			case seen[digest] != nil:
			case work.Missing():
				// There is nothing to judge, and perhaps no tree to aim the specs at.
				seen[digest] = &answer{scored: scoreStep(runner.Result{Step: step})}
				seen[digest].scored.Problem = message.GradeStepMissing.String()
			default:
				seen[digest] = &answer{step: step, digest: digest, folder: folder}
				distinct = append(distinct, seen[digest])
			}
			byFolder[i] = append(byFolder[i], seen[digest])
		}
	}
	return distinct, byFolder
}

func (g grader) judgeAll(ctx context.Context, answers []*answer) error {
	cores := runtime.GOMAXPROCS(0)
	// One answer to a core; where there are too few for that, each spreads its specs wider.
	specsAtOnce := min(cores, max(2, 2*cores/max(1, len(answers))))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cores)
	var progress sync.Mutex
	done := 0
	g.Judged(done, len(answers))
	// The last steps take longest, so they start first and no core waits for them at the end.
	for _, a := range slices.Backward(answers) {
		group.Go(func() error {
			if err := g.judge(ctx, a, specsAtOnce); err != nil {
				return message.GradeStopped.Err(strconv.Quote(a.folder.Name), err.Error())
			}
			progress.Lock()
			defer progress.Unlock()
			done++
			g.Judged(done, len(answers))
			return nil
		})
	}
	return group.Wait()
}

func (g grader) judge(ctx context.Context, a *answer, specsAtOnce int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, g.Timeout)
	defer cancel()
	result, err := g.runner.Run(limited, a.step, runner.Options{
		Tree:     a.folder.Tree,
		Env:      append(g.engine.Settings(), "KATA_SEED="+strconv.FormatInt(g.Seed, 10)),
		Parallel: specsAtOnce,
	})
	timedOut := errors.Is(err, context.DeadlineExceeded)
	if timedOut {
		// The delay is the student's only if the engine still manages a trivial module.
		_, err = g.engine.Trial(ctx)
	}
	if err := errors.Join(err, result.SetupError()); err != nil {
		return err
	}
	// Others share this verdict, so it must be about the very files that were compared.
	if result.Has(verdict.Changed) || kata.ReadSnapshot(a.folder.Tree, a.step.Dir()).Digest() != a.digest {
		return message.GradeChanged.Err(a.step.Dir())
	}
	result.Step = a.step // a run that was cut short may give no result at all
	a.scored = scoreStep(result)
	if timedOut {
		a.scored.Problem = message.GradeTimedOut.With(g.Timeout.String())
	}
	return nil
}
