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
	root.AddCommand(learnerCommands()...)
	root.AddCommand(drillCommand(), doctorCommand(), explainCommand(), gradeCommand(), exportCommand())
	setUpUsage(root)
	return root
}
