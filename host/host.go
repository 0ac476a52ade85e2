package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"backstory/internal/client"
	"backstory/internal/platform"
)

func newHostCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "host",
		Short: "Speak native messaging on standard input and output, as for a browser",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return runHost() },
	}
}

func runHost() error {
	// One stray byte on stdout hangs the browser's port, so only the relay gets it.
	frames := os.Stdout
	os.Stdout = os.Stderr
	// The relay waits on its input, so a signal simply ends it. A closed port
	// must be a write error instead.
	signal.Reset(os.Interrupt, syscall.SIGTERM)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	home, err := platform.FindHome()
	if err != nil {
		return err
	}
	return client.Relay(home, os.Stdin, frames)
}
