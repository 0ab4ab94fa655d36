package main

import (
	"os"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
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
			var progress console.Progress
			if vendor {
				progress.Show(message.ExportVendoring.String())
			}
			dir, done := args[0], message.ExportDone
			var updated export.Updated
			if update {
				updated, err = export.Update(cmd.Context(), checkout, dir, vendor)
				done = updated.Conclusion()
			} else {
				err = export.Write(cmd.Context(), checkout, dir, vendor)
			}
			progress.Clear()
			out := console.On(os.Stdout)
			out.Print(updated.String())
			if err != nil {
				return err
			}
			out.Println(done.With(console.PrintableLine(dir)))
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
