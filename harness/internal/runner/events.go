package runner

import (
	"encoding/json"
	"errors"
	"io"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
)

// readEvents reads test2json's output to its end. It calls stop where the options ask to end early.
func readEvents(exercise kata.Exercise, stream io.Reader, options Options, stop func()) (Result, error) {
	collector := verdict.Collector{Dir: exercise.Dir()}
	onFirstFailure := options.OnFirstFailure
	for decoder := json.NewDecoder(stream); ; {
		var event verdict.Event
		if err := decoder.Decode(&event); errors.Is(err, io.EOF) {
			return Result{Step: exercise, Specs: collector.Specs(), Complete: collector.Complete()}, nil
		} else if err != nil {
			return Result{}, err
		}
		collector.Add(event)
		if options.FailFast && collector.HasFailure() {
			stop()
		}
		if onFirstFailure == nil {
			continue
		}
		if first, found := collector.FirstFailure(); found && (first.Fault == verdict.Wrong || first.Fault == verdict.Load) {
			onFirstFailure(first)
			onFirstFailure = nil
		}
	}
}
