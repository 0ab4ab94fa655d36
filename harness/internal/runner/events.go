package runner

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

type event struct {
	Action, Test string
	Key, Value   string
}

// test is a Spec in the making.
type test struct {
	Spec
	ended, failed bool
	// order is the position at which the test's outermost parent started.
	order int
}

func readEvents(step kata.Exercise, stream io.Reader, onFailure func()) (Result, error) {
	var tests []*test
	byName := map[string]*test{}
	finished := false
	for decoder := json.NewDecoder(stream); ; {
		var e event
		if err := decoder.Decode(&e); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return Result{}, err
		}
		switch current := byName[e.Test]; {
		case e.Test == "":
			finished = finished || e.Action == "pass" || e.Action == "fail"
		case current == nil:
			byName[e.Test] = &test{Spec: Spec{Name: e.Test}, order: len(tests)}
			outermost, _, _ := strings.Cut(e.Test, "/")
			byName[e.Test].order = cmp.Or(byName[outermost], byName[e.Test]).order
			tests = append(tests, byName[e.Test])
		default:
			if err := current.record(e); err != nil {
				return Result{}, err
			}
			if current.failed || current.Message != "" {
				onFailure()
			}
		}
	}
	slices.SortStableFunc(tests, func(a, b *test) int { return a.order - b.order })
	complete := finished && !slices.ContainsFunc(tests, func(t *test) bool { return !t.ended })
	return Result{Step: step, Specs: specsAmong(step, tests), Complete: complete}, nil
}

func (t *test) record(e event) error {
	switch {
	case e.Action == "pass", e.Action == "fail", e.Action == "skip":
		t.ended, t.Passed, t.failed = true, e.Action == "pass", e.Action == "fail"
	case e.Action != "attr":
	case e.Key == verdict.KindKey:
		t.Kind = verdict.Kind(e.Value)
	case e.Key == verdict.FaultKey:
		t.Fault = verdict.Fault(e.Value)
	case e.Key == verdict.MessageKey:
		return json.Unmarshal([]byte(e.Value), &t.Message)
	case e.Key == verdict.CaseKey:
		return json.Unmarshal([]byte(e.Value), &t.Case)
	}
	return nil
}

// specsAmong leaves out the tests that only group others.
func specsAmong(step kata.Exercise, tests []*test) []Spec {
	var specs []Spec
	for _, t := range tests {
		isChild := func(other *test) bool { return strings.HasPrefix(other.Name, t.Name+"/") }
		failedItself := t.failed && !slices.ContainsFunc(tests, func(other *test) bool { return isChild(other) && other.failed })
		if t.Kind == "" && !failedItself && slices.ContainsFunc(tests, isChild) {
			continue
		}
		t.Kind = cmp.Or(t.Kind, verdict.Module)
		if t.failed && t.Fault == "" {
			t.Fault, t.Message = verdict.Wrong, console.Row(message.Got, message.FailedOutsideHarness.With(step.Dir()))
		}
		specs = append(specs, t.Spec)
	}
	explainFirst(specs)
	return specs
}

// explainFirst moves a shared explanation from the spec that happened to run
// first to the one that stands first, so that two runs read alike.
func explainFirst(specs []Spec) {
	for i, spec := range specs {
		first := slices.IndexFunc(specs, func(other Spec) bool {
			// The module and the predictions load apart; the set-up is the same for both.
			return other.Fault == spec.Fault && (other.Kind == spec.Kind || other.Fault != verdict.Load)
		})
		if specs[first].Message == "" {
			specs[first].Message, specs[i].Message = spec.Message, ""
		}
	}
}
