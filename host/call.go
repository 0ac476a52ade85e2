package main

import (
	"fmt"
	"io"
	"strings"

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

// needsText refuses a command without its text.
func needsText(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%s needs some text: %s", cmd.Name(), cmd.UseLine())
	}
	return nil
}

// textOf joins the arguments, or reads standard input for a lone "-".
func textOf(cmd *cobra.Command, args []string) (string, error) {
	if len(args) != 1 || args[0] != "-" {
		return strings.Join(args, " "), nil
	}
	text, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), wire.MaxRequest+1))
	if err != nil {
		return "", fmt.Errorf("read standard input: %w", err)
	}
	return strings.TrimRight(string(text), "\r\n"), nil
}
