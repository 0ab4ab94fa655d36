package export

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/teach/pristine"
)

func TestAStarterMustLoadAndHoldNoAnswer(t *testing.T) {
	right, wrong := runner.Spec{
		Kind:   verdict.Module,
		Passed: true,
	}, runner.Spec{
		Kind:  verdict.Module,
		Fault: verdict.Wrong,
	}
	open := runner.Spec{Kind: verdict.Prediction, Fault: verdict.Wrong}
	assert.NoError(t, checkUnsolved("01-a", runner.Result{Specs: []runner.Spec{right, wrong, open}}))
	for says, specs := range map[string][]runner.Spec{
		"steps/01-a passes":        {right, open},
		"a prediction that passes": {wrong, open, {Kind: verdict.Prediction, Passed: true}},
		"does not load":            {{Kind: verdict.Module, Fault: verdict.Load}},
	} {
		assert.ErrorContains(t, checkUnsolved("01-a", runner.Result{Specs: specs}), says)
	}
}

func TestAReplacedStarterIsRemembered(t *testing.T) {
	recorded := kata.Files{"other.tf": []byte("new\n")}
	checkout := checkoutWith(t, kata.Files{"steps/01-a/other.tf": recorded["other.tf"]})
	require.NoError(t, replaceStarters(checkout, []kata.Exercise{"01-a"}, func(exercise kata.Exercise) error {
		assert.Equal(t, recorded, checkout.Starter(exercise).Files, "the specs see the new starter")
		return nil
	}))
	assert.Equal(t, recorded, checkout.Starter("01-a").Files)
	known, err := pristine.Starters(checkout, []kata.Exercise{"01-a"})
	require.NoError(t, err)
	assert.False(t, known.Attempted("01-a", kata.Snapshot{Files: filesOf("main.tf=pristine other.tf=new")}))
}

func TestOneRefusalLeavesEveryStarterAsItWas(t *testing.T) {
	edited := []byte("edited\n")
	checkout := checkoutWith(t, kata.Files{"steps/01-a/main.tf": edited, "steps/02-new/main.tf": edited})
	before := readAll(t, string(checkout))
	for _, refused := range []kata.Exercise{"01-a", "02-new"} {
		err := replaceStarters(checkout, []kata.Exercise{"01-a", "02-new"}, func(exercise kata.Exercise) error {
			return map[kata.Exercise]error{refused: assert.AnError}[exercise]
		})
		require.ErrorIs(t, err, assert.AnError)
		assert.Equal(t, before, readAll(t, string(checkout)))
	}
}
