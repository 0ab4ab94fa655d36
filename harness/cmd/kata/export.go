package main

import (
	"os"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/export"
)

func exportCommand() *cobra.Command {
	var vendor bool
	cmd := &cobra.Command{
		Use: "export DIR", Short: message.ExportShort.String(), Long: message.ExportLong.String(), Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			checkout, err := findKata()
			if err != nil {
				return err
			}
			var progress console.Progress
			if vendor {
				progress.Show(message.ExportVendoring.String())
			}
			err = export.Write(cmd.Context(), checkout, args[0], vendor)
			progress.Clear()
			if err == nil {
				console.On(os.Stdout).Println(message.ExportDone.With(console.PrintableLine(args[0])))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&vendor, "vendor", false, message.ExportVendorFlag.String())
	return cmd
}
