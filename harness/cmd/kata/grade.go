package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/report"
)

type gradeFlags struct {
	format, output, summary string
	grade.Options
}

func gradeCommand() *cobra.Command {
	var flags gradeFlags
	command := &cobra.Command{
		Use:   "grade [DIR...]",
		Short: message.GradeShort.String(),
		Long:  message.GradeLong.String(),
		RunE: func(command *cobra.Command, dirs []string) (err error) {
			if !command.Flags().Changed("seed") {
				flags.Seed, err = kata.Seed()
			}
			if err == nil {
				err = runGrade(command.Context(), flags, dirs)
			}
			if err != nil {
				return errors.New(report.Inert(err.Error())) // it may quote a student
			}
			return nil
		},
	}
	command.Flags().StringVar(&flags.format, "format", "text", message.GradeFormatFlag.With(report.Names()))
	command.Flags().StringVar(&flags.output, "output", "", message.GradeOutputFlag.String())
	command.Flags().StringVar(&flags.summary, "summary", "", message.GradeSummaryFlag.String())
	command.Flags().Int64Var(&flags.Seed, "seed", 0, message.GradeSeedFlag.String())
	command.Flags().DurationVar(&flags.Timeout, "timeout", 3*time.Minute, message.GradeTimeoutFlag.String())
	return command
}

func runGrade(ctx context.Context, flags gradeFlags, dirs []string) error {
	checkout, err := findKata()
	if err != nil {
		return err
	}
	if len(dirs) == 0 {
		tree, err := checkout.Tree()
		if err != nil {
			return err
		}
		dirs = []string{tree}
	}
	folders, err := grade.Find(dirs...)
	if err != nil {
		return err
	}
	format, err := report.Choose(flags.format, len(folders))
	if err := errors.Join(err, flags.check()); err != nil {
		return err
	}

	var progress console.Progress
	grades, err := grade.Run(ctx, checkout, folders, flags.showing(&progress))
	progress.Clear()
	if err != nil {
		return err
	}
	if flags.summary != "" {
		if err := report.WriteFile(flags.summary, report.Markdown(grades)); err != nil {
			return err
		}
	}
	if flags.output != "" {
		return report.WriteFile(flags.output, format.Render(grades))
	}
	if _, err := os.Stdout.Write(format.Render(grades)); err != nil {
		return message.GradeUnwritten.Err(message.GradeStdout.String(), err.Error())
	}
	return nil
}

func (f gradeFlags) check() error {
	if f.Timeout <= 0 {
		return message.GradeBadTimeout.Err()
	}
	var files []string
	for _, file := range []string{f.output, f.summary} {
		if file == "" {
			continue
		}
		absolute, err := filepath.Abs(file)
		if err := errors.Join(err, report.CheckWritable(file)); err != nil {
			return err
		}
		files = append(files, absolute)
	}
	if len(files) == 2 && files[0] == files[1] {
		return message.GradeSameFile.Err(strconv.Quote(f.output))
	}
	return nil
}

func (f gradeFlags) showing(progress *console.Progress) grade.Options {
	onTerminal := console.On(os.Stderr).Terminal
	f.Compiling = func(engine string) {
		progress.Show(message.GradeCompiling.With(engine, strconv.FormatInt(f.Seed, 10)))
	}
	f.Judged = func(done, total int) {
		// In a log, a line for each tenth is enough.
		if onTerminal || done == total || done%(total/10+1) == 0 {
			progress.Show(message.GradeProgress.With(strconv.Itoa(done), strconv.Itoa(total)))
		}
	}
	return f.Options
}
