package main

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"backstory/internal/daemon"
	"backstory/internal/library"
	"backstory/internal/platform"
)

// restoration is the outcome of a restore.
type restoration struct {
	Snapshot time.Time `json:"snapshot"`
	SetAside string    `json:"setAside,omitempty"`
}

func newRestoreCommand() *cobra.Command {
	var back int
	var yes bool
	cmd := &cobra.Command{
		Use:   "restore",
		Short: "Put the library back to a snapshot, as when its store will not open",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			home, err := platform.FindHome()
			if err == nil && !yes {
				err = confirm(cmd, "Undo every change since the snapshot, deletions included")
			}
			if err != nil {
				return err
			}
			var done restoration
			err = daemon.Exclude(cmd.Context(), home, func() (err error) {
				done.Snapshot, done.SetAside, err = library.Restore(home, back)
				return err
			})
			if err != nil {
				return err
			}
			return show(cmd, done, func(w io.Writer) {
				fmt.Fprintf(w, "Restored the snapshot of %s.\n", done.Snapshot.Local().Format(time.DateTime))
				if done.SetAside != "" {
					fmt.Fprintf(w, "The store that it replaced stays in %s until you run `backstory purge`.\n", done.SetAside)
				}
			})
		},
	}
	cmd.Flags().IntVar(&back, "back", 0, "go this many snapshots further back than the newest")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask first")
	return addJSONFlag(cmd)
}
