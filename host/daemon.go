package main

import (
	"cmp"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"

	"backstory/internal/client"
	"backstory/internal/daemon"
	"backstory/internal/platform"
)

func newDaemonCommand() *cobra.Command {
	return &cobra.Command{
		Use:    client.DaemonArg,
		Short:  "Run the daemon in the foreground; other commands start it by themselves",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var level slog.Level
			if err := level.UnmarshalText([]byte(cmp.Or(os.Getenv("BACKSTORY_LOG"), "info"))); err != nil {
				return fmt.Errorf("BACKSTORY_LOG must be debug, info, warn or error: %w", err)
			}
			slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level})))
			idle, err := time.ParseDuration(cmp.Or(os.Getenv("BACKSTORY_IDLE"), "15m"))
			if err != nil || idle <= 0 {
				return fmt.Errorf("BACKSTORY_IDLE must be a duration such as 15m, not %q", os.Getenv("BACKSTORY_IDLE"))
			}
			home, err := platform.FindHome()
			if err != nil {
				return err
			}
			return daemon.Run(cmd.Context(), home, idle)
		},
	}
}
