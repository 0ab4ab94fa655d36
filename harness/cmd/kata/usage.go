package main

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/text/width"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
)

// setUpUsage puts the help, and the errors that cobra and pflag would word, into the user's language.
func setUpUsage(root *cobra.Command) {
	root.CompletionOptions.DisableDefaultCmd = true // a shell cannot complete behind `go tool`
	root.SetUsageFunc(printUsage)
	root.PersistentFlags().BoolP("help", "h", false, message.HelpFlag.String())
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return usageError(cmd, flagProblem(err)) })
	for _, cmd := range append(root.Commands(), root) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if strings.HasPrefix(flag.Value.Type(), "int") {
				flag.Value = anyWidth{flag.Value}
			}
		})
		if check := cmd.Args; check != nil {
			cmd.Args = func(cmd *cobra.Command, args []string) error {
				switch {
				case check(cmd, args) == nil:
					return nil
				case cmd == root:
					return usageError(cmd, message.UnknownCommand.With(strconv.Quote(args[0])))
				}
				return usageError(cmd, message.ArgumentCount.With(strconv.Itoa(len(args)), cmd.UseLine()))
			}
		}
	}
}

func printUsage(cmd *cobra.Command) error {
	cmd.Println(message.UsageHeading.String() + "\n  " + cmd.UseLine())
	if cmd.HasSubCommands() {
		cmd.Println("  " + cmd.CommandPath() + " COMMAND\n\n" + message.CommandsHeading.String())
	}
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			cmd.Println("  " + console.Pad(sub.Name(), sub.NamePadding()) + " " + sub.Short)
		}
	}
	if cmd.HasExample() {
		cmd.Println("\n" + message.ExamplesHeading.String() + "\n" + cmd.Example)
	}
	flags := strings.ReplaceAll(cmd.Flags().FlagUsages(), "(default ", message.FlagDefault.String())
	cmd.Print("\n" + message.FlagsHeading.String() + "\n" + flags)
	return nil
}

func usageError(cmd *cobra.Command, problem string) error {
	return message.BadUsage.Err(problem, cmd.CommandPath())
}

var flagTypes = map[string]message.Text{
	"bool": message.FlagTakesBool, "duration": message.FlagTakesDuration,
	"int": message.FlagTakesNumber, "int64": message.FlagTakesNumber,
}

func flagProblem(err error) string {
	var (
		unknown   *pflag.NotExistError
		malformed *pflag.InvalidSyntaxError
		bare      *pflag.ValueRequiredError
		invalid   *pflag.InvalidValueError
	)
	switch {
	case errors.As(err, &unknown) && unknown.GetSpecifiedShortnames() != "":
		return message.UnknownFlag.With("-" + unknown.GetSpecifiedShortnames())
	case errors.As(err, &unknown):
		return message.UnknownFlag.With("--" + unknown.GetSpecifiedName())
	case errors.As(err, &malformed):
		return message.UnknownFlag.With(malformed.GetSpecifiedFlag())
	case errors.As(err, &bare):
		return message.FlagNeedsValue.With(bare.GetFlag().Name)
	case errors.As(err, &invalid):
		reason := cmp.Or(flagTypes[invalid.GetFlag().Value.Type()].String(), invalid.Unwrap().Error())
		return message.BadFlagValue.With(invalid.GetFlag().Name, strconv.Quote(invalid.GetValue()), reason)
	}
	return err.Error()
}

// anyWidth lets a flag take full-width digits, as a Japanese input method types them.
type anyWidth struct{ pflag.Value }

func (a anyWidth) Set(typed string) error { return a.Value.Set(width.Fold.String(typed)) }
