package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"backstory/internal/client"
	"backstory/internal/platform"
)

func newStopCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "stop",
		Short: "Stop the daemon; the next request starts it again",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			home, err := platform.FindHome()
			if err != nil {
				return err
			}
			wasRunning, err := client.Stop(home)
			if err != nil {
				return err
			}
			outcome := "The daemon was not running."
			if wasRunning {
				outcome = "Stopped."
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), outcome)
			return err
		},
	}
}
