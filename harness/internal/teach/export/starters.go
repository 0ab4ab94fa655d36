package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/teach/pristine"
)

// NoteOnUnrecorded lists the exercises that differ from their starters, each with
// the command that would record it. It returns "" if there are none.
func NoteOnUnrecorded(checkout kata.Checkout) string {
	exercises, err := checkout.Exercises()
	if err != nil {
		return err.Error()
	}
	commands := ""
	for _, exercise := range exercises {
		work, starter := kata.ReadSnapshot(string(checkout), exercise.Dir()), checkout.Starter(exercise)
		if len(work.Refused) > 0 || !maps.EqualFunc(work.Files, starter.Files, pristine.Same) {
			commands += "\n  make starters EXERCISE=" + string(exercise)
		}
	}
	if commands == "" {
		return ""
	}
	return message.ExportUnrecorded.String() + commands
}

// RecordStarters makes the exercises' present files their starters. If any of
// them is no fit starter, by the verdict of its specs, it records none.
func RecordStarters(ctx context.Context, checkout kata.Checkout, exercises []kata.Exercise) error {
	exercises = slices.Compact(slices.Sorted(slices.Values(exercises))) // one may be named twice
	specs, err := runner.Build(ctx, checkout, exercises...)
	if err != nil {
		return err
	}
	return replaceStarters(checkout, exercises, func(exercise kata.Exercise) error {
		result, err := specs.Run(ctx, exercise, runner.Options{Tree: string(checkout)})
		return cmp.Or(err, result.SetupError(), checkUnsolved(exercise, result))
	})
}

func checkUnsolved(exercise kata.Exercise, result runner.Result) error {
	passed, total := result.Count(verdict.Module)
	predicted, _ := result.Count(verdict.Prediction)
	switch {
	case passed == total, predicted > 0:
		return message.StarterHoldsAnswer.Err(exercise.Dir(), exercise.Argument())
	case result.Has(verdict.Changed):
		return message.GradeChanged.Err(exercise.Dir())
	case result.Has(verdict.Load):
		return message.StarterDoesNotLoad.Err(exercise.Dir(), exercise.Argument())
	default:
		return nil
	}
}

// replaceStarters writes each starter before judge sees it, since specs may read
// the starter. It notes the digests of the old ones, which students may still hold.
func replaceStarters(checkout kata.Checkout, exercises []kata.Exercise, judge func(kata.Exercise) error) error {
	earlier, err := pristine.Read(checkout.Path(pristine.EarlierFile))
	if err != nil {
		return err
	}
	old := kata.Files{}
	for _, exercise := range exercises {
		replaced := checkout.Starter(exercise).Files
		old[exercise.StarterFile()], _ = os.ReadFile(checkout.Path(exercise.StarterFile())) // nil for a new exercise
		refusal := checkout.RecordStarter(exercise)
		if refusal == nil {
			refusal = judge(exercise)
		}
		err = errors.Join(err, refusal)
		recorded := checkout.Starter(exercise).Files
		maps.DeleteFunc(replaced, func(name string, text []byte) bool { return bytes.Equal(text, recorded[name]) })
		earlier.Add(exercise.Dir(), replaced)
	}
	if err == nil {
		list := earlier.Format("The files of earlier starters. `make starters` adds each one that it replaces.")
		return kata.ReplaceFile(checkout.Path(pristine.EarlierFile), bytes.NewReader(list), 0o666)
	}
	err = errors.Join(err, message.StartersNotRecorded.Err(), old.Write(string(checkout)))
	for name, archive := range old {
		if archive == nil {
			os.Remove(checkout.Path(name))
		}
	}
	return err
}
