// Package harness is what the specs of a step import. It applies one input to a
// scratch copy of the step's module, on a real engine, and checks that the
// expected values arrive or that the expected error comes from the expected place.
//
//	var valid = harness.Inputs(`
//		colour = "red"
//		width  = 2
//	`)
//
//	func TestQuotedWidthBecomesNumber(t *testing.T) {
//		t.Parallel()
//		options := valid.With(t, `width = "3"`)
//		harness.Accepts(t, options, `width = 3`)
//	}
//
//	func TestListIsNoWidth(t *testing.T) {
//		t.Parallel()
//		options := valid.With(t, `width = [3]`)
//		harness.Rejects(t, options, harness.ByType("width"))
//	}
//
// An incident's specs describe a [Call] instead, and check it with [Plans],
// [PlanShows], [PlanHides], [HasOutputs], [Blocks], [BlocksInput], [BlocksWith]
// or [BlocksWithOnly]. [RefusesWrongKinds] checks that a fix has loosened no type.
//
// A brief's specs run the learner's own test files, with [TestsPass] and [TestsCatch].
//
// The exercise is the directory that the test runs in. Parallel specs share one
// start of the engine. docs/maintainers/design.md follows a spec through the stages.
package harness
