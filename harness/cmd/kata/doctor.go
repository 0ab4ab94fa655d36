package main

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/learn/install"
	"tfkata/harness/internal/message"
)

func doctorCommand() *cobra.Command {
	var fetch bool
	cmd := &cobra.Command{
		Use: "doctor", Short: message.DoctorShort.String(), Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			checkout, _ := findKata() // outside the kata there is still an engine to look at
			d := doctor{checkout: checkout, out: console.On(os.Stdout)}
			if fetch {
				if err := d.install(cmd.Context()); err != nil {
					return err
				}
			}
			return d.examine(cmd.Context())
		},
	}
	cmd.Flags().BoolVar(&fetch, "install", false, message.InstallFlag.String())
	return cmd
}

type doctor struct {
	// checkout is "" outside the kata.
	checkout kata.Checkout
	out      console.Console
}

func (d doctor) install(ctx context.Context) error {
	if _, err := engine.Find(ctx, d.checkout); err == nil {
		d.out.Println(message.NothingToGet.String())
		return nil
	}
	d.out.Println(message.Installing.With(engine.PinnedVersion))
	var progress console.Progress
	const stride = 5_000_000
	next := stride
	path, err := install.OpenTofu(ctx, func(bytes int) {
		if bytes >= next {
			next += stride
			progress.Show(message.Downloaded.With(strconv.Itoa(bytes / 1_000_000)))
		}
	})
	progress.Clear()
	if err != nil {
		return err
	}
	d.out.Println(message.Installed.With(path))
	if chosen, _ := engine.Locate(d.checkout); chosen != path {
		d.out.Println(message.InstallHidden.With(path))
	}
	return nil
}

func (d doctor) examine(ctx context.Context) error {
	goVersion, err := findGo(ctx)
	goWorks := d.report(message.GoLabel, goVersion, err)
	found, err := engine.Find(ctx, d.checkout)
	engineWorks := d.report(message.EngineLabel, message.EngineFound.With(found.Path, found.Version), err)
	if engineWorks {
		path := message.SinglePath
		if found.Batches() {
			path = message.BatchPath
		}
		d.report(message.PathLabel, path.String(), nil)
		name, err := found.Trial(ctx)
		engineWorks = d.report(message.TrialLabel, message.TrialPassed.With(name), err)
	}
	if !goWorks || !engineWorks {
		return message.NotReady.Err()
	}
	if d.checkout == "" {
		d.out.Println(message.SpecsNotTried.String())
		return nil
	}
	var progress console.Progress
	step, err := learn.TrySpecs(ctx, d.checkout, progress.Show)
	progress.Clear()
	specsWork := d.report(message.SpecsLabel, message.SpecsRun.With(string(step)), err)
	if !specsWork {
		return message.NotReady.Err()
	}
	d.out.Println(message.Ready.String())
	return nil
}

// report prints the finding, or else err, and says whether all is well.
func (d doctor) report(label message.Text, finding string, err error) bool {
	mark := d.out.Paint(console.Green, "ok  ")
	if err != nil {
		mark, finding = d.out.Paint(console.Red, "FAIL"), strings.TrimSpace(err.Error())
	}
	d.out.Print(console.Columns{6, 10}.Row(mark, label.String(), console.Printable(finding)))
	return err == nil
}

// findGo returns Go's version. Under go tool, go.mod has already ruled out one that is too old.
func findGo(ctx context.Context) (string, error) {
	printed, err := exec.CommandContext(ctx, "go", "env", "GOVERSION").Output()
	if err != nil {
		return "", message.GoUnusable.Err(err.Error())
	}
	return strings.TrimSpace(string(printed)), nil
}
