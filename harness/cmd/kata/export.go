package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/export"
)

func exportCommand() *cobra.Command {
	var vendor, update bool
	cmd := &cobra.Command{
		Use: "export DIR", Short: message.ExportShort.String(), Long: message.ExportLong.String(),
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			checkout, err := findKata()
			if err != nil {
				return err
			}
			run := writeCopy
			if update {
				run = updateCopy
			}
			if err := run(cmd.Context(), checkout, args[0], vendor); err != nil {
				return err
			}
			if note := export.NoteOnUnrecorded(checkout); note != "" {
				console.On(os.Stderr).Println(note)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&vendor, "vendor", false, message.ExportVendorFlag.String())
	cmd.Flags().BoolVar(&update, "update", false, message.ExportUpdateFlag.String())
	return cmd
}

func writeCopy(ctx context.Context, checkout kata.Checkout, dir string, vendor bool) error {
	var progress console.Progress
	if vendor {
		progress.Show(message.ExportVendoring.String())
	}
	err := export.Write(ctx, checkout, dir, vendor)
	progress.Clear()
	if err == nil {
		console.On(os.Stdout).Println(message.ExportDone.With(console.PrintableLine(dir)))
	}
	return err
}

func updateCopy(ctx context.Context, checkout kata.Checkout, dir string, vendor bool) error {
	updated, err := export.Update(ctx, checkout, dir, vendor)
	out := console.On(os.Stdout)
	out.Print(updated.String())
	switch {
	case err != nil:
	case updated.Changed():
		out.Println(message.UpdateDone.With(console.PrintableLine(dir)))
	default:
		out.Println(message.UpdateNotNeeded.With(console.PrintableLine(dir)))
	}
	return err
}
