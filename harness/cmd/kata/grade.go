package main

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn/install"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/teach/report"
)

type gradeFlags struct {
	steps          string
	platformEngine bool
	finder         handin.Finder
	outputs        report.Outputs
	grade.Options
}

func gradeCommand() *cobra.Command {
	var flags gradeFlags
	command := &cobra.Command{
		Use:   "grade [PATH...]",
		Short: message.GradeShort.String(),
		Long:  message.GradeLong.String(),
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if !command.Flags().Changed("seed") {
				flags.Seed, err = kata.Seed()
			}
			if err == nil {
				err = runGrade(command.Context(), flags, paths)
			}
			if err != nil {
				return errors.New(report.Inert(err.Error())) // it may quote a student
			}
			return nil
		},
	}
	set := command.Flags()
	set.StringVar(&flags.outputs.Format, "format", "text", message.GradeFormatFlag.With(report.Formats))
	set.StringVar(&flags.outputs.Output, "output", "", message.GradeOutputFlag.String())
	set.StringVar(&flags.outputs.Summary, "summary", "", message.GradeSummaryFlag.String())
	set.StringVar(&flags.outputs.Feedback, "feedback", "", message.GradeFeedbackFlag.String())
	set.StringVar(&flags.outputs.Roster, "roster", "", message.GradeRosterFlag.String())
	set.StringVar(&flags.outputs.Match, "match", "", message.GradeMatchFlag.String())
	set.StringVar(&flags.outputs.Teams, "teams", "", message.GradeTeamsFlag.String())
	set.StringVar(&flags.outputs.Into, "into", "", message.GradeIntoFlag.String())
	set.BoolVar(&flags.outputs.Overwrite, "overwrite", false, message.GradeOverwriteFlag.String())
	set.BoolVar(&flags.finder.Class, "class", false, message.GradeClassFlag.String())
	set.BoolVar(&flags.finder.One, "one", false, message.GradeOneFlag.String())
	set.StringVar(&flags.steps, "steps", "", message.GradeStepsFlag.String())
	set.BoolVar(&flags.Partial, "partial", false, message.GradePartialFlag.String())
	set.BoolVar(&flags.platformEngine, "platform-engine", false, message.GradePlatformFlag.With(engine.PinnedVersion))
	set.Int64Var(&flags.Seed, "seed", 0, message.GradeSeedFlag.String())
	set.DurationVar(&flags.Timeout, "timeout", 3*time.Minute, message.GradeTimeoutFlag.String())
	return command
}

// check refuses flags that do not go together.
func (f gradeFlags) check() error {
	switch o := f.outputs; {
	case f.Timeout <= 0:
		return message.GradeBadTimeout.Err()
	case f.finder.Class && f.finder.One:
		return message.GradeNotBoth.Err("--class", "--one")
	case o.Match != "" && o.Teams != "":
		return message.GradeNotBoth.Err("--match", "--teams")
	case o.Roster != "" && o.Format != "csv":
		return message.GradeFlagNeeds.Err("--roster", "--format csv")
	case o.Roster == "" && o.Match+o.Teams+o.Into != "":
		return message.GradeFlagNeeds.Err("--match/--teams/--into", "--roster")
	case o.Overwrite && o.Into == "":
		return message.GradeFlagNeeds.Err("--overwrite", "--into")
	}
	return nil
}

func runGrade(ctx context.Context, flags gradeFlags, paths []string) error {
	checkout, err := findKata()
	if err != nil {
		return err
	}
	if err := flags.check(); err != nil {
		return err
	}
	if flags.Exercises, err = grade.Choose(checkout, flags.steps); err != nil {
		return err
	}
	store, err := kata.NewScratch()
	if err != nil {
		return err
	}
	defer kata.RemoveScratch(store)
	flags.finder.Store = handin.Store(store)
	flags.finder.Exercises, flags.finder.Feedback = flags.Exercises, flags.outputs.Feedback
	found, err := flags.finder.Find(checkout, paths...)
	if err != nil {
		return err
	}
	if err := flags.outputs.Prepare(found.Submissions); err != nil {
		return err
	}
	if flags.platformEngine {
		if err := usePlatformEngine(ctx); err != nil {
			return err
		}
	}
	grades, err := grade.Run(ctx, checkout, found, flags.Options)
	if err != nil {
		return err
	}
	return flags.outputs.Write(grades)
}

// usePlatformEngine chooses the OpenTofu that `kata doctor --install` fetches, and fetches it if it is not there.
func usePlatformEngine(ctx context.Context) error {
	path, err := engine.InstalledPath()
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		console.On(os.Stderr).Println(message.Installing.With(engine.PinnedVersion))
		if path, err = install.OpenTofu(ctx, func(int) {}); err != nil {
			return err
		}
	}
	return os.Setenv("KATA_ENGINE", path)
}
