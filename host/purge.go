package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"backstory/internal/wire"
)

func newPurgeCommand() *cobra.Command {
	return addJSONFlag(&cobra.Command{
		Use:   "purge",
		Short: "Rewrite the library under a new key, so that what you deleted is gone from the disk",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			progress := newProgressLine()
			progress.set("Rewriting the library…")
			_, err := call(cmd, wire.Purge, wire.None{})
			if progress.clear(); err != nil {
				return err
			}
			return show(cmd, map[string]bool{"purged": true}, func(w io.Writer) {
				fmt.Fprintln(w, "Purged. The library has a new key, and the old files and snapshots are gone.")
			})
		},
	})
}
