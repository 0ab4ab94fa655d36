package main

import (
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/message"
)

const explainExamples = `  go tool kata explain DIR --var-file prod.tfvars
  go tool kata explain --type 'map(bool)' --value '{ cache = "false" }'`

func explainCommand() *cobra.Command {
	var question explain.Question
	var varFiles []string
	var nullable, all, strict, asJSON bool
	command := &cobra.Command{Use: "explain [DIR]", Short: message.ExplainShort.String(), Example: explainExamples}
	flags := command.Flags()
	flags.StringVar(&question.Type, "type", "", message.ExplainFlagType.String())
	flags.StringVar(&question.Value, "value", "", message.ExplainFlagValue.String())
	flags.StringVar(&question.Default, "default", "", message.ExplainFlagDefault.String())
	flags.BoolVar(&nullable, "nullable", true, message.ExplainFlagNullable.String())
	flags.StringArrayVar(&varFiles, "var-file", nil, message.ExplainFlagVarFile.String())
	flags.BoolVar(&all, "all", false, message.ExplainFlagAll.String())
	flags.BoolVar(&strict, "strict", false, message.ExplainFlagStrict.String())
	flags.BoolVar(&asJSON, "json", false, message.ExplainFlagJSON.String())

	command.RunE = func(cmd *cobra.Command, args []string) error {
		debug.SetGCPercent(400) // the run is short, and collecting would take a fifth of it
		var report *explain.Report
		var err error
		oneValue := slices.ContainsFunc([]string{"type", "value", "default", "nullable"}, flags.Changed)
		switch {
		case !oneValue && len(args) == 1 && args[0] != "":
			report, err = explain.Module(cmd.Context(), args[0], varFiles)
		case len(args)+len(varFiles) == 0 && question.Type != "" && question.Value+question.Default != "":
			question.NotNullable = !nullable
			report, err = explain.Value(cmd.Context(), question)
		default:
			err = message.ExplainUsage.Err(explainExamples)
		}
		if err != nil {
			return err
		}
		if asJSON {
			err = printExplanationJSON(report)
		} else {
			printExplanation(console.On(os.Stdout), report, oneValue, all)
		}
		if err == nil && (report.Has(explain.Blocked) || strict && report.Has(explain.Dropped)) {
			return errVerdict
		}
		return err
	}
	return command
}
