// Command kata is the learner's and the instructor's command line. Run it as
// `go tool kata`. This package holds only flags and printing.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/text/width"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// errVerdict ends a command that has already printed its negative verdict.
// It is exit 1; every other error is one of usage or of the set-up, and exit 2.
var errVerdict = errors.New("negative verdict")

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	err := anchorTempDir()
	if err == nil {
		err = rootCommand().ExecuteContext(ctx)
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errVerdict):
		return 1
	case ctx.Err() != nil:
		return 130 // what a shell reports after Ctrl-C
	default:
		fmt.Fprintln(os.Stderr, console.Printable(err.Error()))
		return 2
	}
}

// anchorTempDir makes a relative TMPDIR absolute, because Go and the engine are started in other directories.
func anchorTempDir() error {
	dir := os.Getenv("TMPDIR")
	if dir == "" {
		return nil
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	return os.Setenv("TMPDIR", absolute)
}

func rootCommand() *cobra.Command {
	root := showingStatus(&cobra.Command{
		Use:           "kata",
		Short:         message.KataShort.String(),
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "go tool kata"},
		SilenceErrors: true,
		SilenceUsage:  true,
	})
	root.AddCommand(
		statusCommand(), checkCommand(), watchCommand(), hintCommand(), solutionCommand(), resetCommand(),
		drillCommand(), doctorCommand(), explainCommand(), gradeCommand(), exportCommand(),
	)
	setUpHelp(root)
	for _, cmd := range root.Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if strings.HasPrefix(flag.Value.Type(), "int") {
				flag.Value = anyWidth{flag.Value}
			}
		})
	}
	return root
}

// anyWidth lets a flag take full-width digits, as a Japanese input method types them.
type anyWidth struct{ pflag.Value }

func (a anyWidth) Set(typed string) error { return a.Value.Set(width.Fold.String(typed)) }

func setUpHelp(root *cobra.Command) {
	root.CompletionOptions.DisableDefaultCmd = true // a shell cannot complete behind `go tool`
	root.SetUsageTemplate(message.UsageTemplate.String())
	root.PersistentFlags().BoolP("help", "h", false, message.HelpFlag.String())
	root.SetFlagErrorFunc(usageError)
	for _, cmd := range append(root.Commands(), root) {
		if check := cmd.Args; check != nil {
			cmd.Args = func(cmd *cobra.Command, args []string) error { return usageError(cmd, check(cmd, args)) }
		}
	}
}

func usageError(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	return message.BadUsage.Err(err.Error(), cmd.CommandPath())
}

func findKata() (kata.Checkout, error) { return kata.Find(".") }
