// Package grade scores submissions with the grader's own specs. Of a submission
// it reads the learner's files and the names of its commits, and nothing else.
package grade

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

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
	// Compiling and Judged report progress, one call at a time.
	Compiling func(engine string)
	Judged    func(done, total int)
}

type grader struct {
	Options
	checkout kata.Checkout
	starters pristine.List
	engine   engine.Engine
	runner   *runner.Runner
	// enginesAtOnce is how many engines one answer may start at a time.
	enginesAtOnce int
}

// Run grades the submissions. An error is always the grader's own, and never a student's.
func Run(ctx context.Context, checkout kata.Checkout, found handin.Found, options Options) (report Report, err error) {
	g := &grader{Options: options, checkout: checkout}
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
	g.Compiling(name)
	g.runner, err = runner.Build(ctx, g.checkout, g.Exercises...)
	return name, err
}

// judgeAll judges each distinct answer once. It reads a submission only when a core is about to be free.
func (g *grader) judgeAll(ctx context.Context, surveys []survey) (map[answerID]Step, error) {
	firstHeld, total := distinctAnswers(surveys)
	cores := runtime.GOMAXPROCS(0)
	// One answer to a core. Where there are too few for that, each spreads its cases wider.
	g.enginesAtOnce = max(1, min(cores, 2*cores/max(1, total)))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cores)
	var mutex sync.Mutex
	scores := map[answerID]Step{}
	g.Judged(0, total)
	for i, survey := range surveys {
		stopped := func(err error) error { return message.GradeStopped.Err(strconv.Quote(survey.name), err.Error()) }
		works, err := readAgain(survey.graded.Copy, firstHeld[i])
		if err = cmp.Or(err, ctx.Err()); err != nil {
			group.Go(func() error { return stopped(err) })
			break
		}
		// The last steps take longest, so they start first and no core waits for them at the end.
		for j, work := range slices.Backward(works) {
			group.Go(func() error {
				step, err := g.judge(ctx, work)
				if err != nil {
					return stopped(err)
				}
				mutex.Lock()
				defer mutex.Unlock()
				scores[firstHeld[i][j]] = step
				g.Judged(len(scores), total)
				return nil
			})
		}
	}
	return scores, group.Wait()
}

// distinctAnswers gives, for each survey, the answers that no earlier one holds.
func distinctAnswers(surveys []survey) (firstHeld [][]answerID, total int) {
	firstHeld, seen := make([][]answerID, len(surveys)), map[answerID]bool{}
	for i, survey := range surveys {
		for _, answer := range survey.graded.answers {
			if !seen[answer] {
				seen[answer] = true
				firstHeld[i] = append(firstHeld[i], answer)
			}
		}
	}
	return firstHeld, len(seen)
}

// readAgain gives the files of surveyed answers. Others share their verdicts,
// so they must still be the very files that were compared.
func readAgain(from handin.Copy, answers []answerID) ([]handin.Work, error) {
	var exercises []kata.Exercise
	for _, answer := range answers {
		exercises = append(exercises, answer.exercise)
	}
	if exercises == nil {
		return nil, nil
	}
	works, err := from.Read(exercises)
	for i, work := range works {
		if work.Digest() != answers[i].digest {
			return nil, message.GradeChanged.Err(work.Exercise.Dir())
		}
	}
	return works, err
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
