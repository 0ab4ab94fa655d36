package grade

import (
	"slices"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// What the two parts of a step are worth. An incident has no predictions, and its module is worth both.
const (
	ModulePoints     = 8
	PredictionPoints = 2
)

func scoreStep(result runner.Result) Step {
	step := Step{Name: result.Exercise, EngineDependent: []string{}, Failures: []runner.Failure{}}
	step.failed = result.Failed()
	step.accepts = slices.ContainsFunc(result.Specs, func(spec runner.Spec) bool {
		return spec.Kind == verdict.Module && spec.Passed && !spec.Case.Rejected
	})
	if !result.Exercise.IsStep() {
		step.Module = scorePart(result, verdict.Module, ModulePoints+PredictionPoints)
	} else {
		step.Module = scorePart(result, verdict.Module, ModulePoints)
		step.Predictions = scorePart(result, verdict.Prediction, PredictionPoints)
	}
	step.Points = step.Module.plus(step.Predictions.Points)
	for _, spec := range step.failed {
		// The specs explain a shared cause once, but a tool may look at any one failure.
		hasSameCause := func(f runner.Failure) bool { return f.Fault == spec.Fault && f.Kind == spec.Kind }
		first := slices.IndexFunc(step.Failures, hasSameCause)
		if spec.Message == "" && first >= 0 {
			spec.Message = step.Failures[first].Message
		}
		step.Failures = append(step.Failures, spec.Failure())
	}
	if result.Has(verdict.Load) {
		step.ProblemKind, step.Problem = DoesNotLoad, message.GradeDoesNotLoad.String()
	}
	return step
}

// scorePart is all or nothing. It gives nothing for a run that was cut short,
// where specs of either kind may be unaccounted for.
func scorePart(result runner.Result, kind verdict.Kind, worth int) Part {
	part := Part{Points: Points{MaxScore: worth}}
	part.Passed, part.Total = result.Count(kind)
	if result.Complete && part.Total > 0 && part.Passed == part.Total {
		part.Score = worth
	}
	return part
}

// canEarnPart reports whether the step's module may get partial credit. One that was stopped may not, since
// the specs that it passed until then are a matter of chance. Nor may one that only rejects, which is no feat.
func (s Step) canEarnPart() bool {
	wasStopped := s.ProblemKind == TimedOut || slices.ContainsFunc(s.Failures, func(f runner.Failure) bool {
		return f.Kind == verdict.Module && f.Fault == verdict.Load
	})
	isPartlySolved := s.Attempted && s.accepts && !s.Module.Full()
	return isPartlySolved && !wasStopped && s.Name.IsStep()
}

// creditBeyond scores the module in proportion to the specs that it passes beyond the starter's, rounded down.
func (s *Step) creditBeyond(starter Part) {
	toGain := max(s.Module.Total, starter.Total) - starter.Passed
	if gained := s.Module.Passed - starter.Passed; gained > 0 {
		s.Module.Score = s.Module.MaxScore * gained / toGain
		s.Points = s.Module.plus(s.Predictions.Points)
	}
}
