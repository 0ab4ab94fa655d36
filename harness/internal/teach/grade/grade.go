// Package grade scores submissions with the grader's own specs. Of a submission
// it reads the learner's files and the names of its commits, and nothing else.
package grade

import (
	"cmp"
	"context"
	"maps"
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
	// Exercises is what to grade, as [Choose] gives it.
	Exercises []kata.Exercise
	// Partial gives a step's module points for some of its specs.
	Partial bool
	Seed    int64
	// Timeout bounds one step of one submission. It is for a module that is
	// slow in every case, since the supervisor stops one that hangs.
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
}

// Run grades the submissions. An error is always the grader's own, and never a student's.
func Run(ctx context.Context, checkout kata.Checkout, found handin.Found, options Options) (report Report, err error) {
	g := &grader{Options: options, checkout: checkout}
	defer g.progress.Clear()
	report = Report{Seed: g.Seed, Partial: g.Partial}
	report.Classes, report.PassedOver = append([]string{}, found.Classes...), append([]string{}, found.PassedOver...)
	if g.starters, err = pristine.Starters(checkout, g.Exercises); err != nil {
		return Report{}, err
	}
	surveys := make([]survey, len(found.Submissions))
	for i, submission := range found.Submissions {
		surveys[i], err = surveySubmission(submission, g.Exercises, g.starters)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return Report{}, err
		}
		report.PassedOver = append(report.PassedOver, surveys[i].passedOver...)
	}
	if report.Engine, err = g.prepare(ctx); err != nil {
		return Report{}, err
	}
	scores, err := g.judgeAll(ctx, surveys)
	if err == nil && g.Partial {
		err = g.givePartialCredit(ctx, scores)
	}
	if err != nil {
		return Report{}, err
	}
	for _, survey := range surveys {
		report.Submissions = append(report.Submissions, survey.result(g.Exercises, scores))
	}
	report.TeachAgain = mostMissed(report.Submissions, len(g.Exercises))
	return report, nil
}

// prepare finds the engine and compiles the specs. It gives the engine's name and version.
func (g *grader) prepare(ctx context.Context) (name string, err error) {
	if g.engine, err = engine.Find(ctx, g.checkout); err != nil {
		return "", err
	}
	if name, err = g.engine.Trial(ctx); err != nil {
		return "", err
	}
	g.progress.Show(message.GradeCompiling.With(name, strconv.FormatInt(g.Seed, 10)))
	g.runner, err = runner.Build(ctx, g.checkout, g.Exercises...)
	return name, err
}

// judgeAll judges each distinct answer once. It reads a submission only when a core is about to be free.
func (g *grader) judgeAll(ctx context.Context, surveys []survey) (map[answerID]Step, error) {
	// firstHeld has, for each survey, the answers that no earlier one holds.
	firstHeld, distinct := map[int][]kata.Exercise{}, map[answerID]bool{}
	for i, survey := range surveys {
		// The last steps take longest, so they start first and no core waits for them at the end.
		for _, exercise := range slices.Backward(g.Exercises) {
			if answer := survey.graded.answerTo(exercise); answer.digest != "" && !distinct[answer] {
				firstHeld[i], distinct[answer] = append(firstHeld[i], exercise), true
			}
		}
	}
	cores := runtime.GOMAXPROCS(0)
	// One answer to a core. Where there are too few for that, each spreads its cases wider.
	g.enginesAtOnce = max(1, min(cores, 2*cores/max(1, len(distinct))))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cores)
	var mutex sync.Mutex
	scores := map[answerID]Step{}
	g.showJudged(0, len(distinct))
	for _, i := range slices.Sorted(maps.Keys(firstHeld)) {
		survey := surveys[i]
		stopped := func(err error) error { return message.GradeStopped.Err(strconv.Quote(survey.name), err.Error()) }
		works, err := survey.graded.readAgain(firstHeld[i])
		if err = cmp.Or(err, ctx.Err()); err != nil {
			group.Go(func() error { return stopped(err) })
			break
		}
		for _, work := range works {
			group.Go(func() error {
				step, err := g.judge(ctx, work)
				if err != nil {
					return stopped(err)
				}
				mutex.Lock()
				defer mutex.Unlock()
				scores[survey.graded.answerTo(work.Exercise)] = step
				g.showJudged(len(scores), len(distinct))
				return nil
			})
		}
	}
	return scores, group.Wait()
}

func (g *grader) showJudged(done, total int) {
	// In a log, a line for each tenth is enough.
	if console.On(os.Stderr).Terminal || done == total || done%(total/10+1) == 0 {
		g.progress.Show(message.GradeProgress.With(strconv.Itoa(done), strconv.Itoa(total)))
	}
}

// givePartialCredit judges the starter of each step that someone has partly solved, as the mark to beat.
func (g *grader) givePartialCredit(ctx context.Context, scores map[answerID]Step) error {
	g.enginesAtOnce = runtime.GOMAXPROCS(0)
	starters := map[kata.Exercise]Part{}
	for answer, step := range scores {
		if !step.canEarnPart() {
			continue
		}
		if _, isJudged := starters[step.Name]; !isJudged {
			result, err := g.runStarter(ctx, step.Name, g.Timeout)
			if err != nil {
				return err
			}
			starters[step.Name] = scoreStep(result).Module
		}
		step.creditBeyond(starters[step.Name])
		scores[answer] = step
	}
	return nil
}
