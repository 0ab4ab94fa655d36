package grade

import (
	"slices"
	"strings"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// What the two parts of a step are worth. Each is all or nothing.
const (
	modulePoints     = 8
	predictionPoints = 2
)

// Report is the outcome of one run. Its JSON form is documented in docs/grading.md.
type Report struct {
	Engine      string       `json:"engine"`
	Seed        int64        `json:"seed"`
	Submissions []Submission `json:"submissions"`
}

// Points is a score with its maximum.
type Points struct {
	Score    int `json:"score"`
	MaxScore int `json:"max_score"`
}

// Full reports whether nothing was lost.
func (p Points) Full() bool { return p.Score == p.MaxScore }

func (p Points) plus(other Points) Points {
	return Points{p.Score + other.Score, p.MaxScore + other.MaxScore}
}

// Submission is one student's result.
type Submission struct {
	Name   string `json:"name"`
	Commit string `json:"commit"`
	Points
	// Problem is whatever is the matter besides wrong answers, on one line.
	Problem string `json:"problem"`
	Steps   []Step `json:"steps"`
}

// Step is the result of one step.
type Step struct {
	Name kata.Exercise `json:"name"`
	Points
	Module      Part             `json:"module"`
	Predictions Part             `json:"predictions"`
	Problem     string           `json:"problem"`
	Failures    []runner.Failure `json:"failures"`
}

// Part is the specs of one kind.
type Part struct {
	Points
	Passed int `json:"passed"`
	Total  int `json:"total"`
}

func scoreStep(result runner.Result) Step {
	step := Step{
		Name:        result.Step,
		Module:      scorePart(result, verdict.Module, modulePoints),
		Predictions: scorePart(result, verdict.Prediction, predictionPoints),
		Failures:    []runner.Failure{},
	}
	step.Points = step.Module.plus(step.Predictions.Points)
	for _, spec := range result.Failed() {
		// The specs explain a shared cause once, but a tool may look at any one failure.
		first := slices.IndexFunc(step.Failures, func(f runner.Failure) bool { return f.Fault == spec.Fault && f.Kind == spec.Kind })
		if spec.Message == "" && first >= 0 {
			spec.Message = step.Failures[first].Message
		}
		step.Failures = append(step.Failures, spec.Failure())
	}
	if result.Has(verdict.Load) {
		step.Problem = message.GradeDoesNotLoad.String()
	}
	return step
}

// scorePart gives nothing for a run that was cut short, where specs of either kind may be unaccounted for.
func scorePart(result runner.Result, kind verdict.Kind, worth int) Part {
	part := Part{Points: Points{MaxScore: worth}}
	part.Passed, part.Total = result.Count(kind)
	if result.Complete && part.Total > 0 && part.Passed == part.Total {
		part.Score = worth
	}
	return part
}

func scoreSubmission(folder Folder, steps []Step) Submission {
	submission := Submission{Name: folder.Name, Commit: commitOf(folder.Tree), Steps: steps}
	var problems []string
	affected := map[string][]string{}
	for _, step := range steps {
		submission.Points = submission.plus(step.Points)
		if step.Problem != "" && affected[step.Problem] == nil {
			problems = append(problems, step.Problem)
		}
		affected[step.Problem] = append(affected[step.Problem], string(step.Name))
	}
	for i, problem := range problems {
		problems[i] = strings.Join(affected[problem], ", ") + ": " + problem
	}
	submission.Problem = strings.Join(problems, "; ")
	if len(affected[message.GradeStepMissing.String()]) == len(steps) && !holds("steps")(folder.Tree) {
		submission.Problem = message.GradeNoStepsFolder.String()
	}
	return submission
}
