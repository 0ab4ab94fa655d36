//go:build verify && unix

package solutions

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func TestVerifyABatchAnswersAsAnApplyDoes(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		if !engine.Batches() {
			t.Logf("%s has only the one path", katatest.Label(engine))
			continue
		}
		for _, step := range katatest.Steps(t) {
			answers := map[string]katatest.Files{string(step) + "/starter": katatest.Starter(t, step), string(step) + "/solution": katatest.Solved(t, step)}
			for _, answer := range slices.Concat(writtenAnswers(t, step, "right"), writtenAnswers(t, step, "wrong")) {
				answers[answer.name] = answer.files
			}
			for _, name := range slices.Sorted(maps.Keys(answers)) {
				t.Run(katatest.Label(engine)+"/"+name, func(t *testing.T) {
					t.Parallel()
					batched := katatest.Judge(t, step, answers[name], katatest.Options{Env: engine.Settings()})
					alone := katatest.Judge(t, step, answers[name], katatest.Options{Env: append(engine.Settings(), "KATA_BATCH=off")})
					require.Len(t, batched.Specs, len(alone.Specs))
					for i, spec := range alone.Specs {
						// A spec that stops at a load error may or may not have described its case by then.
						spec.Case = batched.Specs[i].Case
						assert.Equal(t, spec, batched.Specs[i])
					}
				})
			}
		}
	}
}

func TestVerifyTheCurriculumTakesFewStarts(t *testing.T) {
	var starts []string
	for _, step := range katatest.Steps(t) {
		starts = append(starts, countStarts(t, step, katatest.Options{})...)
	}
	t.Logf("%d starts", len(starts))
	assert.Equal(t, katatest.DefaultEngine(t).Batches(), len(starts) <= 60, starts)
}
