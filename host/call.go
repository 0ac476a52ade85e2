package main

import (
	"github.com/spf13/cobra"

	"backstory/internal/client"
	"backstory/internal/platform"
	"backstory/internal/wire"
)

// dial returns a client of this user's library.
func dial() (*client.Client, error) {
	home, err := platform.FindHome()
	if err != nil {
		return nil, err
	}
	return client.Dial(home), nil
}

// call makes a single request of the daemon.
func call[Params, Reply any](cmd *cobra.Command, action wire.Action[Params, Reply], params Params) (reply Reply, err error) {
	daemon, err := dial()
	if err != nil {
		return reply, err
	}
	defer daemon.Close()
	return client.Call(cmd.Context(), daemon, action, params)
}
