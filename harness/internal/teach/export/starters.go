package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/teach/pristine"
)

// Unrecorded lists the exercises whose files differ from their recorded starters.
func Unrecorded(checkout kata.Checkout) ([]kata.Exercise, error) {
	exercises, err := checkout.Exercises()
	return slices.DeleteFunc(exercises, func(exercise kata.Exercise) bool {
		work, starter := kata.ReadSnapshot(string(checkout), exercise.Dir()), checkout.Starter(exercise)
		return len(work.Refused) == 0 && maps.EqualFunc(work.Files, starter.Files, pristine.Same)
	}), err
}

// NoteOnUnrecorded says which edits a students' copy does not get. It gives "" if there are none.
func NoteOnUnrecorded(checkout kata.Checkout) string {
	unrecorded, _ := Unrecorded(checkout) // [Students] reports the same error
	var dirs []string
	for _, exercise := range unrecorded {
		dirs = append(dirs, exercise.Dir())
	}
	if dirs == nil {
		return ""
	}
	return message.ExportUnrecorded.With(strings.Join(dirs, ", "))
}

// RecordStarters makes the exercises' present files their starters. If any of
// them is no fit starter, by the verdict of its specs, it records none.
func RecordStarters(ctx context.Context, checkout kata.Checkout, exercises []kata.Exercise) error {
	specs, err := runner.Build(ctx, checkout, exercises...)
	if err != nil {
		return err
	}
	judged := map[kata.Exercise]kata.Files{}
	for _, exercise := range exercises {
		work := kata.ReadSnapshot(string(checkout), exercise.Dir())
		if len(work.Refused) > 0 {
			return fmt.Errorf("%s: %w", exercise.Dir(), &work.Refused[0])
		}
		result, runErr := specs.Run(ctx, exercise, runner.Options{Tree: string(checkout)})
		if err := errors.Join(runErr, result.SetupError()); err != nil {
			return err
		}
		judged[exercise], err = work.Files, errors.Join(err, checkUnsolved(exercise, result))
	}
	if err != nil {
		return errors.Join(err, message.StartersNotRecorded.Err())
	}
	return replaceStarters(checkout, judged)
}

func checkUnsolved(exercise kata.Exercise, result runner.Result) error {
	passed, total := result.Count(verdict.Module)
	predicted, _ := result.Count(verdict.Prediction)
	switch {
	case passed == total:
		return message.StarterPasses.Err(exercise.Dir(), exercise.Argument())
	case predicted > 0:
		return message.StarterPredicts.Err(exercise.Dir(), exercise.Argument())
	case result.Has(verdict.Changed):
		return message.GradeChanged.Err(exercise.Dir())
	case result.Has(verdict.Load):
		return message.StarterDoesNotLoad.Err(exercise.Dir(), exercise.Argument())
	default:
		return nil
	}
}

// replaceStarters first notes the digests of the old starters, which students may still hold.
func replaceStarters(checkout kata.Checkout, starters map[kata.Exercise]kata.Files) error {
	earlier, err := pristine.Read(checkout.Path(pristine.EarlierFile))
	if err != nil {
		return err
	}
	archives := kata.Files{}
	for exercise, files := range starters {
		earlier.Add(exercise.Dir(), checkout.Starter(exercise).Files)
		archives[exercise.StarterFile()], err = kata.PackStarter(exercise, files)
		if err != nil {
			return errors.Join(err, message.StartersNotRecorded.Err())
		}
	}
	list := earlier.Format("Files that earlier copies of the kata held. `make starters` adds each starter that it replaces.")
	if err := kata.ReplaceFile(checkout.Path(pristine.EarlierFile), bytes.NewReader(list), 0o666); err != nil {
		return err
	}
	return archives.Write(string(checkout))
}
