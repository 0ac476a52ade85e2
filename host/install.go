package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"backstory/installer"
	"backstory/internal/client"
	"backstory/internal/embed"
	"backstory/internal/platform"
)

func newInstallCommand() *cobra.Command {
	var choices installer.Choices
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Install or upgrade for this user, and register with every browser found",
		Long: `Copies this program, its runtime and the extension into your own folders, registers
it with Chrome, Chromium, Brave, Edge and Vivaldi, and downloads the model if it
is missing. It needs no administrator rights. Later installs remember the flags.`,
		Example: `  backstory install
  backstory install --user-data-dir ~/browsers/work`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runInstall(cmd, choices) },
	}
	cmd.Flags().StringArrayVar(&choices.ExtensionIDs, "extension-id", nil, "also allow the extension with this `ID`, such as the Web Store's")
	cmd.Flags().StringArrayVar(&choices.UserDataDirs, "user-data-dir", nil, "also register with a browser that keeps its data in this `FOLDER`")
	return addJSONFlag(cmd)
}

func runInstall(cmd *cobra.Command, choices installer.Choices) error {
	system, home, err := findInstallation()
	if err != nil {
		return err
	}
	payload, err := ownPayload()
	if err != nil {
		return err
	}
	done, err := system.Install(payload, choices)
	if err != nil {
		return err
	}
	warn := func(message, fix string) {
		done.Warnings = append(done.Warnings, installer.Problem{Message: message, Fix: fix})
	}
	if _, needed := embed.RuntimeFile(); needed && payload.Runtime == "" {
		warn("No intact copy of ONNX Runtime came with this program. Without one, search uses keywords alone.", installer.InstallAgain)
	}
	spec, _ := embed.Find(embed.DefaultModel)
	if err := fetchModel(cmd.Context(), spec); err != nil {
		warn(fmt.Sprintf("The model is missing, so search uses keywords alone: %v.", err), "Run `backstory model download`.")
	}
	if _, err := client.Stop(home); err != nil {
		warn(fmt.Sprintf("The earlier copy is still running: %v.", err), "Run `backstory stop`.")
	}
	return show(cmd, done, func(w io.Writer) { describeInstallation(w, done) })
}

func findInstallation() (installer.System, platform.Home, error) {
	system, err := installer.CurrentSystem()
	if err != nil {
		return system, platform.Home{}, err
	}
	home, err := platform.FindHome()
	return system, home, err
}

// ownPayload is this program with its extension and, if one is intact, its runtime.
func ownPayload() (installer.Payload, error) {
	self, err := os.Executable()
	if err != nil {
		return installer.Payload{}, fmt.Errorf("find the backstory program: %w", err)
	}
	payload, err := installer.FindPayload(self)
	pinned, _ := embed.RuntimeFile()
	for _, find := range []func() (string, error){embed.RuntimePath, embed.RuntimeCachePath} {
		if path, err := find(); err == nil && pinned.Matches(path) {
			payload.Runtime = path
			break
		}
	}
	return payload, err
}

// fetchModel downloads what the cache lacks, and counts up on a terminal.
func fetchModel(ctx context.Context, spec embed.Spec) error {
	progress := newProgressLine()
	defer progress.clear()
	return embed.Fetch(ctx, spec, func(done, total int64) {
		progress.set(fmt.Sprintf("Downloading the model: %d of %d MB", done/1e6, total/1e6))
	})
}

func describeInstallation(w io.Writer, done installer.Installation) {
	fmt.Fprintf(w, "Installed Backstory %s as %s\n", platform.Version, done.Binary)
	for _, browser := range done.Browsers {
		fmt.Fprintf(w, "Registered with %s: %s\n", browser.Name, browser.Manifest)
	}
	for _, problem := range done.Warnings {
		fmt.Fprintf(w, "\nWarning: %s\n    Fix: %s\n", problem.Message, problem.Fix)
	}
	if len(done.Browsers) == 0 {
		fmt.Fprintln(w, "\nNo browser can reach Backstory yet. Its commands work all the same.")
		return
	}
	if done.Extension == "" {
		return
	}
	page := done.Browsers[0].ExtensionsPage
	fmt.Fprintf(w, "\nOne step is left. Open %s, turn on Developer mode, click\n\"Load unpacked\" and choose this folder (%s):\n\n  %s\n",
		page, pasteHint(), done.Extension)
	if done.Upgraded {
		fmt.Fprintln(w, "\nIf Backstory is on that page already, click its reload button instead.")
	}
}

// pasteHint is needed because a file dialog does not show the hidden folders on the way.
func pasteHint() string {
	if runtime.GOOS == "darwin" {
		return "Cmd+Shift+G lets you paste it"
	}
	return "Ctrl+L lets you paste it"
}
