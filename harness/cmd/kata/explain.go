package main

import (
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

const explainExamples = `  go tool kata explain DIR --var-file prod.tfvars
  go tool kata explain DIR --recursive
  echo '{ cache = "false" }' | go tool kata explain --type 'map(bool)' --value -`

// valueOrStdin reads "-" from standard input, since Windows PowerShell 5.1 strips the quotes in an argument.
func valueOrStdin(value string) (string, error) {
	if value != "-" {
		return value, nil
	}
	piped, err := io.ReadAll(io.LimitReader(os.Stdin, explain.MaxFileBytes+1))
	if len(piped) > explain.MaxFileBytes {
		return "", safehcl.TooLarge("--value", explain.MaxFileBytes)
	}
	// The line break makes empty input a syntax error, and not an omitted value.
	return strings.ReplaceAll(string(safehcl.WithoutBOM(piped)), "\r\n", "\n") + "\n", err
}

func explainCommand() *cobra.Command {
	var trial explain.Trial
	var options explain.Options
	var nullable, all, strict, asJSON bool
	command := &cobra.Command{Use: "explain [DIR]", Short: message.ExplainShort.String(), Example: explainExamples}
	flags := command.Flags()
	flags.StringVar(&trial.Type, "type", "", message.ExplainFlagType.String())
	flags.StringVar(&trial.Value, "value", "", message.ExplainFlagValue.String())
	flags.StringVar(&trial.Default, "default", "", message.ExplainFlagDefault.String())
	flags.BoolVar(&nullable, "nullable", true, message.ExplainFlagNullable.String())
	// Both go into one list, because the later of two values counts whichever flag gives it.
	addInput := func(isAssignment bool) func(string) error {
		return func(text string) error {
			options.Inputs = append(options.Inputs, explain.Input{IsAssignment: isAssignment, Text: text})
			return nil
		}
	}
	flags.Func("var-file", message.ExplainFlagVarFile.String(), addInput(false))
	flags.Func("var", message.ExplainFlagVar.String(), addInput(true))
	flags.BoolVar(&options.Recursive, "recursive", false, message.ExplainFlagRecursive.String())
	flags.BoolVar(&all, "all", false, message.ExplainFlagAll.String())
	flags.BoolVar(&strict, "strict", false, message.ExplainFlagStrict.String())
	flags.BoolVar(&asJSON, "json", false, message.ExplainFlagJSON.String())

	command.RunE = func(cmd *cobra.Command, args []string) error {
		if !options.Recursive {
			debug.SetGCPercent(400) // the run is short, and collecting would take a fifth of it
		}
		var report *explain.Report
		var err error
		oneValue := slices.ContainsFunc([]string{"type", "value", "default", "nullable"}, flags.Changed)
		aboutModules := len(args)+len(options.Inputs) > 0 || options.Recursive
		switch {
		case !oneValue && len(args) == 1 && args[0] != "":
			options.CountRoutine = !all && !asJSON
			report, err = explain.Module(cmd.Context(), args[0], options)
		case !aboutModules && trial.Type != "" && trial.Value+trial.Default != "":
			trial.NotNullable = !nullable
			if trial.Value, err = valueOrStdin(trial.Value); err == nil {
				report, err = explain.Value(cmd.Context(), trial)
			}
		default:
			err = message.ExplainUsage.Err(explainExamples)
		}
		if err != nil {
			return err
		}
		if asJSON {
			err = report.WriteJSON(os.Stdout, oneValue)
		} else {
			report.Print(console.On(os.Stdout), oneValue, all)
		}
		switch {
		case err != nil:
			return err
		case len(report.Broken) > 0:
			return message.ExplainBrokenModules.Err(explain.ListFiles(report.Broken))
		case report.Has(explain.Blocked) || strict && report.Has(explain.Dropped):
			return errVerdict
		default:
			return nil
		}
	}
	return command
}
