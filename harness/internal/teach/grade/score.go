package grade

import (
	"slices"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// An exercise is worth ExercisePoints. Its predictions, if it has any, are worth PredictionPoints of these.
const (
	ExercisePoints   = 10
	PredictionPoints = 2
)

func (g *grader) scoreStep(result runner.Result) Step {
	step := Step{Name: result.Exercise, EngineDependent: []string{}, Failures: []runner.Failure{}}
	step.failed = result.Failed()
	if g.hasPredictions(result) {
		step.Predictions = scorePart(result, verdict.Prediction, PredictionPoints)
	}
	step.Module = scorePart(result, verdict.Module, ExercisePoints-step.Predictions.MaxScore)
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

// hasPredictions goes by the specs, or by the exercise's files where the specs did not all run.
func (g *grader) hasPredictions(result runner.Result) bool {
	if _, total := result.Count(verdict.Prediction); result.Complete {
		return total > 0
	}
	return g.checkout.Starter(result.Exercise).Files[kata.PredictionsFile] != nil
}

// scorePart is all or nothing. It gives nothing for a run that was cut short,
// where specs of either kind may be unaccounted for.
func scorePart(result runner.Result, kind verdict.Kind, worth int) Part {
	part := Part{Points: Points{MaxScore: worth}}
	part.Passed, part.Total = result.Count(kind)
	// A part without specs goes with the rest of the exercise.
	if result.Passed() || result.Complete && part.Total > 0 && part.Passed == part.Total {
		part.Score.Value = worth
	}
	return part
}

// canEarnPart reports whether a module may get partial credit. A module that was stopped may not, since the
// specs that it passed until then are a matter of chance. Neither may a module that rejects every input.
func canEarnPart(result runner.Result) bool {
	accepts := false
	for _, spec := range result.Specs {
		if spec.Kind == verdict.Module && spec.Fault == verdict.Load {
			return false
		}
		accepts = accepts || spec.Kind == verdict.Module && spec.Passed && !spec.Case.Rejected
	}
	return accepts && result.Complete
}

// creditBeyond scores the module in proportion to the specs that it passes beyond the starter's, rounded down.
func (s *Step) creditBeyond(starter Part) {
	toGain := max(s.Module.Total, starter.Total) - starter.Passed
	if gained := s.Module.Passed - starter.Passed; gained > 0 {
		s.Module.Score.Value = s.Module.MaxScore * gained / toGain
		s.Points = s.Module.plus(s.Predictions.Points)
	}
}
