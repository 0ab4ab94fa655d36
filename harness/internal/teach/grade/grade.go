// Package grade scores submissions with the grader's own specs. Of a submission
// it reads the learner's files and the names of its commits, and nothing else.
package grade

import (
	"context"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/teach/pristine"
)

// Options are the instructor's choices.
type Options struct {
	// Exercises is what to grade, as [Choose] returns it.
	Exercises []kata.Exercise
	// Partial gives a module points for some of its specs.
	Partial bool
	Seed    int64
	// Timeout bounds one answer that is slow in every case. The supervisor stops one that hangs.
	Timeout time.Duration
}

type grader struct {
	Options
	checkout kata.Checkout
	starters pristine.List
	engine   engine.Engine
	runner   *runner.Runner
	progress console.Progress
	// enginesAtOnce is how many engines one answer may start at a time.
	enginesAtOnce int
	// starterResult judges a starter, which is the mark to beat for partial credit, when it is first needed.
	starterResult map[kata.Exercise]func() (runner.Result, error)

	// mutex guards the store, and the score of each distinct answer.
	mutex  sync.Mutex
	store  handin.Store
	scores map[handin.Answer]Step
}

// Run grades the submissions. An error is always the grader's own, and never a student's.
func Run(ctx context.Context, checkout kata.Checkout, found handin.Found, options Options) (_ Report, err error) {
	g := &grader{Options: options, checkout: checkout, store: found.Store, scores: map[handin.Answer]Step{}}
	g.starterResult = map[kata.Exercise]func() (runner.Result, error){}
	defer g.progress.Clear()
	if g.starters, err = pristine.Starters(checkout, g.Exercises); err != nil {
		return Report{}, err
	}
	if g.engine, err = engine.Find(ctx, checkout); err != nil {
		return Report{}, err
	}
	engineName, err := g.engine.Trial(ctx)
	if err != nil {
		return Report{}, err
	}
	g.progress.Show(message.GradeCompiling.With(engineName, strconv.FormatInt(g.Seed, 10)))
	if g.runner, err = runner.Build(ctx, checkout, g.Exercises...); err != nil {
		return Report{}, err
	}
	for _, exercise := range g.Exercises {
		g.starterResult[exercise] = sync.OnceValues(func() (runner.Result, error) {
			return g.runStarter(ctx, exercise, g.Timeout)
		})
	}
	if err := g.judgeAll(ctx, found.Submissions); err != nil {
		return Report{}, err
	}
	return g.report(engineName, found), nil
}

// judgeAll judges each distinct answer once.
func (g *grader) judgeAll(ctx context.Context, submissions []handin.Submission) error {
	var queue []handin.Answer
	firstFrom := map[handin.Answer]string{}
	for _, submission := range submissions {
		for _, c := range submission.Copies {
			// The last steps take longest, so they start first and no core waits for them at the end.
			for _, exercise := range slices.Backward(g.Exercises) {
				if answer, isThere := c.Answers[exercise]; isThere && firstFrom[answer] == "" {
					queue, firstFrom[answer] = append(queue, answer), strconv.Quote(submission.Name)
				}
			}
		}
	}
	cores := runtime.GOMAXPROCS(0)
	// Each core takes one answer. Where there are too few for that, each answer may start more engines.
	g.enginesAtOnce = max(1, min(cores, 2*cores/max(1, len(queue))))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cores)
	g.showJudged(len(queue))
	for _, answer := range queue {
		group.Go(func() error {
			step, err := g.judge(ctx, answer)
			if err != nil {
				return message.GradeStopped.Err(firstFrom[answer], err.Error())
			}
			g.mutex.Lock()
			defer g.mutex.Unlock()
			g.scores[answer] = step
			g.showJudged(len(queue))
			return nil
		})
	}
	return group.Wait()
}

func (g *grader) showJudged(total int) {
	// In a log, a line for each tenth is enough.
	if done := len(g.scores); console.On(os.Stderr).Terminal || done == total || done%(total/10+1) == 0 {
		g.progress.Show(message.GradeProgress.With(strconv.Itoa(done), strconv.Itoa(total)))
	}
}
