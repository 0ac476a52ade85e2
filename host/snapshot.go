package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"backstory/internal/wire"
)

func newSnapshotCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "snapshot",
		Short: "Take an encrypted snapshot now; one is also taken each day, and three are kept",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := call(cmd, wire.TakeSnapshot, wire.None{}); err != nil {
				return err
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "Took a snapshot.")
			return err
		},
	}
}
