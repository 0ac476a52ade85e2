package main

import (
	"github.com/spf13/cobra"

	"backstory/internal/mcp"
)

func newMCPCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the library to a desktop assistant or coding agent, over MCP on stdio",
		Example: `  In the assistant's configuration:
  {"mcpServers": {"backstory": {"command": "backstory", "args": ["mcp"]}}}`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			daemon, err := dial()
			if err != nil {
				return err
			}
			defer daemon.Close()
			return mcp.Serve(cmd.Context(), daemon)
		},
	}
}
