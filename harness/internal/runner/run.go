package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Options aim a run. The zero value judges as `go test` would.
type Options struct {
	// Tree is the absolute path of another tree's learner's files.
	Tree string
	// Env holds further settings, such as "KATA_SEED=7".
	Env []string
	// Parallel is the number of engines at a time; 0 means one for each core.
	Parallel int
	// Only is a pattern for -run. The result then speaks of those specs alone.
	Only string
	// FailFast ends the run at its first failure. Go's own -failfast lets parallel tests run on.
	FailFast bool
	// OnFirstFailure is called once, as soon as the learner's first failure in the specs' order is known.
	OnFirstFailure func(Spec)
}

// Run runs one exercise's specs. A failing spec is a result; the error is for
// specs that could not be run, or ctx's own. In that last case the result so far
// is returned too, and is not Complete.
func (r *Runner) Run(ctx context.Context, exercise kata.Exercise, options Options) (Result, error) {
	result, err := r.run(ctx, exercise, options)
	if err != nil && ctx.Err() == nil && len(result.Specs) == 0 {
		os.Remove(r.Program(exercise)) // Go takes a program that is cut short for an up-to-date one
	}
	if ctx.Err() != nil || r.isBuilt(exercise) {
		return result, err
	}
	// The program was damaged, or someone emptied a cache before the run or during it.
	rebuilt, err := Build(ctx, r.checkout, exercise)
	if err != nil {
		return Result{}, err
	}
	return rebuilt.run(ctx, exercise, options)
}

func (r *Runner) specsCommand(ctx context.Context, exercise kata.Exercise, options Options, scratch string) *exec.Cmd {
	specs := exec.CommandContext(ctx, r.Program(exercise), "-test.v=test2json", "-test.run="+options.Only)
	specs.Dir = r.checkout.Path(exercise.Dir())
	specs.Env = append(append(specs.Environ(), "TMPDIR="+scratch, "TMP="+scratch), options.Env...)
	if options.Tree != "" {
		specs.Env = append(specs.Env, "KATA_TREE="+options.Tree)
	}
	if options.Parallel > 0 {
		specs.Env = append(specs.Env, "GOMAXPROCS="+strconv.Itoa(options.Parallel))
	}
	return specs
}

func (r *Runner) run(ctx context.Context, exercise kata.Exercise, options Options) (Result, error) {
	// The specs' scratch copies go here, so that even a killed run leaves none.
	scratch, err := kata.NewScratch()
	if err != nil {
		return Result{}, err
	}
	defer kata.RemoveScratch(scratch)

	running, stop := context.WithCancel(ctx)
	defer stop()
	specs := r.specsCommand(running, exercise, options, scratch)

	// Started side by side: as test2json's own child, the specs would outlive a kill.
	converter := exec.Command(r.test2json)
	toConverter, inErr := converter.StdinPipe()
	events, outErr := converter.StdoutPipe()
	if err := cmp.Or(inErr, outErr); err != nil {
		return Result{}, err
	}
	if err := converter.Start(); err != nil {
		return Result{}, err
	}
	specs.Stdout, specs.Stderr = toConverter, toConverter
	ran := make(chan error, 1)
	go func() {
		ran <- specs.Run()
		toConverter.Close()
	}()
	result, readErr := readEvents(exercise, events, options, stop)
	stop()
	runErr := <-ran
	err = errors.Join(readErr, converter.Wait())
	switch {
	case err != nil && ctx.Err() == nil:
		return result, err
	case ctx.Err() != nil && !result.Complete:
		return result, ctx.Err()
	case result.Complete, options.FailFast && len(result.Failed()) > 0:
		return result, nil
	default:
		return result, message.SpecsDidNotFinish.Err(exercise.Dir(), fmt.Sprint(runErr))
	}
}

// readEvents reads test2json's output to its end. It calls stop where the options ask to end early.
func readEvents(exercise kata.Exercise, stream io.Reader, options Options, stop func()) (Result, error) {
	unexplained := console.Row(message.Got, message.FailedOutsideHarness.With(exercise.Dir()))
	collector := verdict.Collector{Unexplained: unexplained}
	onFirstFailure := options.OnFirstFailure
	for decoder := json.NewDecoder(stream); decoder.More(); {
		var event verdict.Event
		if err := decoder.Decode(&event); err != nil {
			return Result{}, err
		}
		collector.Add(event)
		if options.FailFast && collector.HasFailure() {
			stop()
		}
		if onFirstFailure == nil {
			continue
		}
		if first, found := collector.FirstFailure(); found && first.Fault.IsTheLearners() {
			onFirstFailure(first)
			onFirstFailure = nil
		}
	}
	return Result{Exercise: exercise, Specs: collector.Specs(), Complete: collector.Complete()}, nil
}
