// Command kata is the learner's and the instructor's command line. Run it as
// `go tool kata`. This package holds the flags; the wings do the work.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
)

// errVerdict ends a command that has already printed its negative verdict.
// It is exit 1; every other error is one of usage or of the set-up, and exit 2.
var errVerdict = errors.New("negative verdict")

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A relative TMPDIR would lead elsewhere for Go and the engine, which start in other directories.
	if absolute, err := filepath.Abs(os.TempDir()); err == nil {
		_ = os.Setenv("TMPDIR", absolute) // fails only for a malformed name
	}
	switch err := rootCommand().ExecuteContext(ctx); {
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

func rootCommand() *cobra.Command {
	root := showingStatus(&cobra.Command{
		Use:           "kata",
		Short:         message.KataShort.String(),
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "go tool kata"},
		SilenceErrors: true,
		SilenceUsage:  true,
	})
	root.AddCommand(learnerCommands()...)
	root.AddCommand(drillCommand(), doctorCommand(), explainCommand(), gradeCommand(), exportCommand())
	setUpUsage(root)
	return root
}
