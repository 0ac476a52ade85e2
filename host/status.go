package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"backstory/internal/memory"
	"backstory/internal/wire"
)

func newStatusCommand() *cobra.Command {
	return addJSONFlag(&cobra.Command{
		Use:   "status",
		Short: "Show the daemon, the library and the model",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			status, err := call(cmd, wire.GetStatus, wire.None{})
			if err != nil {
				return err
			}
			return show(cmd, status, func(w io.Writer) {
				stats := status.Stats
				fmt.Fprintf(w, "Daemon   version %s, process %d\n", status.Version, status.PID)
				fmt.Fprintf(w, "Library  %s\n", status.Home)
				fmt.Fprintf(w, "On disk  %s\n", describeProtection(status.Protection))
				fmt.Fprintf(w, "Holds    %s, %s, %s\n", count(stats.Gems, "gem"), count(stats.Sources, "source"), count(stats.Chunks, "chunk"))
				fmt.Fprintf(w, "Queue    %s waiting\n", count(stats.PendingJobs, "job"))
				fmt.Fprintf(w, "Model    %s\n", describeModel(status))
			})
		},
	})
}

func describeProtection(p memory.Protection) string {
	text := "encrypted, with the key in the system keychain"
	if p.KeyIn == memory.KeyInFile {
		text = "encrypted, with the key in a key file"
	}
	if text += "; " + count(len(p.Snapshots), "snapshot"); p.PurgeDue {
		text += "; a purge is due"
	}
	return text
}

func describeModel(status wire.StatusReply) string {
	switch model := status.Model; model.State {
	case memory.ModelReady:
		return fmt.Sprintf("%s, ready (backend %s)", model.ID, status.Stats.Backend)
	case memory.ModelDownloading:
		return fmt.Sprintf("%s, downloading (%d of %d MB)", model.ID, model.DoneBytes/1e6, model.TotalBytes/1e6)
	default:
		return fmt.Sprintf("%s, %s, so search uses keywords only: %s", model.ID, model.State, model.Reason)
	}
}
