package harness

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Question asks what arrives in a variable. Its fields are HCL; the last two may be empty.
type Question struct {
	Type, Input       string
	Default, Nullable string
}

// Predicts checks the guess called name in predictions.hcl. It asks the engine,
// so there is no answer key, and its failure does not give the answer away.
func Predicts(t *testing.T, name string, question Question) {
	s := begin(t, verdict.Prediction)
	s.tellRunner(verdict.CaseKey, verdict.Encode(verdict.Case{Prediction: name, Declaration: question.declaration(), Input: question.Input}))
	all, failed := s.step.predictions()
	s.stopOn(failed)

	guess, edit := all[name], path.Join(s.step.dir, kata.PredictionsFile)
	wrong := func(got string) require.TestingT {
		return s.orElse(func() string {
			return console.Row(message.Given, question.declaration()+"\ninput: "+question.Input) + console.Row(message.Want, message.WhatArrives.String()) +
				console.Row(message.Got, got) + console.Row(message.Edit, edit)
		})
	}
	require.NotNil(wrong(message.GuessMissing.With(name)), guess)
	edit = safehcl.ProblemAt(guess.Range, "").Place()
	keyword := hcl.ExprAsKeyword(guess.Expr)
	require.NotEqual(wrong(name+" = todo"), "todo", keyword)

	if keyword == "blocked" {
		require.Nil(wrong(question.miss(name, keyword)), s.ask(question))
		return
	}
	guessed, err := safehcl.Literal(guess.Expr)
	require.NoError(wrong(message.GuessNotLiteral.With(name)), err)
	shown := console.Shorten(safehcl.Format(guessed), maxValueText)
	require.NotEqual(wrong(message.BlockedIsQuoted.With(name)), `"blocked"`, shown)
	arrived := s.ask(question)
	require.True(wrong(question.miss(name, shown)), arrived != nil && safehcl.Compare(name, *arrived, guessed, safehcl.ValueOnly) == nil)
}

// ask gives what arrives, or nil where the input is blocked.
func (s spec) ask(question Question) *cty.Value {
	dir := s.scratch()
	module := fmt.Appendf(nil, "variable \"v\" {\n%s\n}\noutput \"v\" { value = [var.v] }\n", question.declaration())
	s.stopOnDiskError(kata.Files{"main.tf": module}.Write(dir))
	result, complaint := s.run(s.optionsFor(dir, []byte("v = "+question.Input+"\n")))
	switch {
	case complaint != "":
		s.stopOn(setupFailure(message.EngineDoesNotRun.Err(s.step.engine.Path, engine.OneLine(complaint))))
	case len(result.Errors) == 0:
		return &result.Outputs["v"].AsValueSlice()[0]
	case result.Errors[0].Class > outcome.Nullable:
		s.stopOn(setupFailure(message.BadSpec.Err(result.Errors[0].Text)))
	}
	return nil
}

func (q Question) settings() [][2]string {
	var settings [][2]string
	for _, setting := range [][2]string{{"type", cmp.Or(q.Type, "any")}, {"default", q.Default}, {"nullable", q.Nullable}} {
		if setting[1] != "" {
			settings = append(settings, setting)
		}
	}
	return settings
}

func (q Question) declaration() string {
	var lines []string
	for _, setting := range q.settings() {
		lines = append(lines, setting[0]+" = "+setting[1])
	}
	return strings.Join(lines, "\n")
}

// miss words a wrong guess, with the command that shows what really happens.
func (q Question) miss(name, guess string) string {
	command := "go tool kata explain"
	for _, setting := range append(q.settings(), [2]string{"value", q.Input}) {
		separator := " "
		if setting[0] == "nullable" {
			separator = "=" // a switch takes its value only so
		}
		command += " --" + setting[0] + separator + "'" + setting[1] + "'"
	}
	return message.GuessWrong.With(name+" = "+guess, command)
}

// guesses holds predictions.hcl, parsed but not evaluated.
type guesses = hcl.Attributes

func (s *step) loadGuesses() (guesses, *failure) {
	_, file, err := s.parse(kata.PredictionsFile)
	if err != nil {
		return nil, loadFailure(message.PredictionsDoNotLoad, err)
	}
	all, diags := file.Body.JustAttributes()
	if diags.HasErrors() {
		return nil, loadFailure(message.PredictionsDoNotLoad, safehcl.FirstError(path.Join(s.dir, kata.PredictionsFile), diags))
	}
	return all, nil
}
