package harness

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/tip"
)

// Question asks what arrives in a variable. Its fields are HCL; the last two may be empty.
type Question struct {
	Type, Input       string
	Default, Nullable string
}

// Predicts checks the guess called name in predictions.hcl. It asks the engine,
// so there is no answer key, and its failure does not give the answer away.
func Predicts(t *testing.T, name string, question Question) {
	s, asked := begin(t, verdict.Prediction), judge.Experiment(question)
	given := asked.Declaration() + "\ninput: " + asked.Input
	s.tellRunner(verdict.CaseKey, verdict.Encode(verdict.Case{
		Prediction: name, Declaration: asked.Declaration(), Input: asked.Input,
		Given: given, Want: message.WhatArrives.String(),
	}))
	source, guesses := s.guesses()
	guess, edit := guesses[name], path.Join(s.session.Exercise.Dir(), kata.PredictionsFile)
	wrong := func(got string) require.TestingT {
		return s.failingWith(func() string {
			return console.Row(message.Given, given) + console.Row(message.Want, message.WhatArrives.String()) +
				console.Row(message.Got, got) + tipRow(tipOnGuess(asked, name, source, guesses)) +
				console.Row(message.Edit, edit)
		})
	}
	require.NotNil(wrong(message.GuessMissing.With(name)), guess)
	edit = safehcl.ProblemAt(guess.Range, "").Place()
	keyword := hcl.ExprAsKeyword(guess.Expr)
	require.NotEqual(wrong(name+" = todo"), "todo", keyword)

	if keyword == "blocked" {
		require.Nil(wrong(wrongGuess(asked, name, keyword)), s.ask(asked))
		return
	}
	guessed, err := safehcl.Literal(guess.Expr)
	require.NoError(wrong(message.GuessNotLiteral.With(name)), err)
	shown := console.Shorten(safehcl.Format(guessed), maxValueText)
	require.NotEqual(wrong(message.BlockedIsQuoted.With(name)), `"blocked"`, shown)
	arrived := s.ask(asked)
	isRight := arrived != nil && safehcl.Compare(name, *arrived, guessed, safehcl.ValueOnly) == nil
	require.True(wrong(wrongGuess(asked, name, shown)), isRight)
}

// ask returns what arrives, or nil where the input is blocked.
func (s spec) ask(question judge.Experiment) *cty.Value {
	arrived, err := s.session.Ask(s.t, question)
	s.stopOn(err)
	return arrived
}

// wrongGuess words a wrong guess, with the command that shows what really happens.
func wrongGuess(question judge.Experiment, name, guess string) string {
	command := "go tool kata explain"
	for _, setting := range question.Settings() {
		separator := " "
		if setting.Name == "nullable" {
			separator = "=" // a switch takes its value only so
		}
		command += " --" + setting.Name + separator + "'" + setting.Value + "'"
	}
	if input := "'" + question.Input + "'"; strings.Contains(input, `"`) {
		// Windows PowerShell 5.1 strips the double quotes from an argument, but not from a pipe.
		command = "echo " + input + " | " + command + " --value -"
	} else {
		command += " --value " + input
	}
	return message.GuessWrong.With(name+" = "+guess, command)
}

// tipOnGuess advises on a guess that is misnamed or in the wrong form. It does not know the right answer.
func tipOnGuess(question judge.Experiment, name string, source []byte, guesses hcl.Attributes) string {
	if guesses[name] == nil {
		return tip.ForName(name, slices.Sorted(maps.Keys(guesses)))
	}
	variableType := cty.DynamicPseudoType
	if constraint, err := safehcl.ParseExpression("type", []byte(question.Type), kata.MaxFileBytes); err == nil {
		variableType, _, _ = typeexpr.TypeConstraintWithDefaults(constraint) // an error gives DynamicPseudoType
	}
	return tip.ForAnswer(string(guesses[name].Expr.Range().SliceBytes(source)), variableType)
}

// guesses returns predictions.hcl, and its lines parsed but not evaluated.
func (s spec) guesses() ([]byte, hcl.Attributes) {
	source, file, err := s.session.Parse(kata.PredictionsFile)
	s.stopOn(judge.NotLoading(message.PredictionsDoNotLoad, err))
	all, diags := file.Body.JustAttributes()
	if diags.HasErrors() {
		problem := safehcl.FirstError(path.Join(s.session.Exercise.Dir(), kata.PredictionsFile), diags)
		s.stopOn(&judge.LoadError{Headline: message.PredictionsDoNotLoad, Problem: problem})
	}
	return safehcl.WithoutBOM(source), all
}
