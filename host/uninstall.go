package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"backstory/internal/client"
	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/vault"
)

type uninstallOptions struct{ deleteLibrary, yes bool }

// uninstallation lists the paths that are gone, and the folders of data that stay.
type uninstallation struct {
	Removed []string `json:"removed"`
	Kept    []string `json:"kept"`
}

func newUninstallCommand() *cobra.Command {
	var options uninstallOptions
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove the program and its registration with browsers; keep the library",
		Example: `  backstory uninstall
  backstory uninstall --delete-library`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runUninstall(cmd, options) },
	}
	cmd.Flags().BoolVar(&options.deleteLibrary, "delete-library", false, "also delete every gem and source, and the downloaded models")
	cmd.Flags().BoolVarP(&options.yes, "yes", "y", false, "delete the library without asking")
	return addJSONFlag(cmd)
}

func runUninstall(cmd *cobra.Command, options uninstallOptions) error {
	system, home, err := findInstallation()
	if err != nil {
		return err
	}
	cache, err := platform.CacheDir()
	if err != nil {
		return err
	}
	if options.deleteLibrary {
		if err := confirmDeletion(cmd, home, options.yes); err != nil {
			return err
		}
	}

	// The program goes first, so that a browser cannot start the daemon again.
	done := uninstallation{Kept: []string{}}
	done.Removed, err = system.Uninstall()
	_, stopErr := client.Stop(home)
	if err := errors.Join(err, stopErr); err != nil {
		return err
	}
	if options.deleteLibrary {
		if err := (vault.Vault{Home: home}).Destroy(); err != nil {
			return err
		}
	}
	for _, data := range []struct {
		dir    string
		delete bool
	}{
		{home.Dir, options.deleteLibrary},
		{cache, options.deleteLibrary && os.Getenv("BACKSTORY_CACHE") == ""},
	} {
		if _, err := os.Stat(data.dir); err != nil || memory.ContainsFold(done.Kept, data.dir) { // on Windows the two are one
			continue
		}
		if !data.delete {
			done.Kept = append(done.Kept, data.dir)
			continue
		}
		if err := os.RemoveAll(data.dir); err != nil {
			return fmt.Errorf("delete %s: %w", data.dir, err)
		}
		done.Removed = append(done.Removed, data.dir)
	}
	return show(cmd, done, done.describe)
}

// confirmDeletion refuses a folder that the user named, which may hold more than a library.
func confirmDeletion(cmd *cobra.Command, home platform.Home, yes bool) error {
	switch {
	case os.Getenv("BACKSTORY_HOME") != "":
		return fmt.Errorf("BACKSTORY_HOME names a folder of your own, %s; uninstall without --delete-library, and delete it yourself", home.Dir)
	case yes:
		return nil
	}
	return confirm(cmd, "Delete every gem and source in "+home.Dir)
}

func (u uninstallation) describe(w io.Writer) {
	if len(u.Removed) == 0 {
		fmt.Fprintln(w, "Backstory was not installed.")
	}
	for _, path := range u.Removed {
		fmt.Fprintln(w, "Removed", path)
	}
	for _, path := range u.Kept {
		fmt.Fprintln(w, "Kept   ", path)
	}
	if len(u.Removed) > 0 {
		fmt.Fprintln(w, "\nOne step is left: remove Backstory on your browser's extensions page.")
	}
}
