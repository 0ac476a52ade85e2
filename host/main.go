// Command backstory is the native messaging host, the daemon behind it, and the
// command line, in one binary.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"backstory/internal/extract"
	"backstory/internal/platform"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "backstory:", plain(err.Error()))
		os.Exit(1)
	}
}

func run(args []string) error {
	// A browser passes the extension's origin, and on Windows a flag of its own.
	if len(args) > 0 && strings.HasPrefix(args[0], "chrome-extension://") {
		return runHost()
	}
	if len(args) == 1 && args[0] == extract.PDFChildArg {
		return extract.RunPDFChild(os.Stdin, os.Stdout)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal asks a command to finish; the second ends it.
	context.AfterFunc(ctx, stop)
	root := newRootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	}
	return err
}

func newRootCommand() *cobra.Command {
	cobra.MousetrapHelpText, cobra.EnableCommandSorting = "", false
	root := &cobra.Command{
		Use:   "backstory",
		Short: "Give AI chats the part of your backstory that matters, from your own machine",
		Example: `  backstory add "I avoid dairy"
  backstory enrich "Find a healthy post-workout breakfast"`,
		Version:       platform.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see `%s --help`)", err, cmd.CommandPath())
	})
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Use the library", newAddCommand(), newEnrichCommand(), newSearchCommand(), newResearchCommand())
	group("Look after it", newImportCommand(), newExportCommand(), newForgetCommand(), newPurgeCommand(), newSnapshotCommand(), newRestoreCommand())
	group("Set up", newInstallCommand(), newUninstallCommand(), newDoctorCommand(), newStatusCommand(), newStopCommand(), newModelCommand(), newLLMCommand())
	group("Serve other programs", newHostCommand(), newMCPCommand(), newDaemonCommand())
	return root
}
