package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"backstory/internal/client"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

func newModelCommand() *cobra.Command {
	cmd := addJSONFlag(&cobra.Command{
		Use:   "model",
		Short: "List, download or change the embedding model",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			current, err := call(cmd, wire.GetSettings, wire.None{})
			if err != nil {
				return err
			}
			return show(cmd, current.Models, func(w io.Writer) {
				for _, model := range current.Models {
					mark := " "
					if model.ID == current.Settings.Model {
						mark = "*"
					}
					fmt.Fprintf(w, "%s %s (%d MB)\n    %s\n", mark, model.ID, model.Bytes/1e6, model.Description)
				}
			})
		},
	})
	cmd.AddCommand(newModelDownloadCommand(), newModelUseCommand())
	return cmd
}

func newModelDownloadCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "download",
		Short: "Download the chosen model, or resume its download",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := call(cmd, wire.FetchModel, wire.None{}); err != nil {
				return err
			}
			return awaitModel(cmd)
		},
	}
}

func newModelUseCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:   "use MODEL",
		Short: "Change the model; the library is embedded again in the background",
		Example: `  backstory model use sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  backstory model use Xenova/all-MiniLM-L6-v2 --folder ~/models/minilm`,
		Args: needs("one of the models that `backstory model` lists", cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if folder != "" {
				if folder, err = filepath.Abs(folder); err != nil {
					return err
				}
			}
			patch := wire.SettingsPatch{}
			patch["model"], _ = json.Marshal(args[0])
			patch["modelFolder"], _ = json.Marshal(folder)
			if _, err := call(cmd, wire.UpdateSettings, wire.UpdateSettingsParams{Settings: patch}); err != nil {
				return err
			}
			return awaitModel(cmd)
		},
	}
	cmd.Flags().StringVar(&folder, "folder", "", "read the model's files from this folder, and download nothing")
	return cmd
}

// awaitModel follows the daemon's download, which goes on if we are interrupted.
func awaitModel(cmd *cobra.Command) error {
	progress := newProgressLine()
	defer progress.clear()
	status, err := pollStatus(cmd.Context(), func(status wire.StatusReply) bool {
		progress.set(describeModel(status))
		return status.Model.State != memory.ModelDownloading
	})
	if err != nil {
		return err
	}
	if status.Model.State != memory.ModelReady {
		return errors.New(status.Model.Reason)
	}
	progress.clear()
	_, err = fmt.Fprintln(cmd.OutOrStdout(), describeModel(status))
	return err
}

func pollStatus(ctx context.Context, done func(wire.StatusReply) bool) (wire.StatusReply, error) {
	daemon, err := dial()
	if err != nil {
		return wire.StatusReply{}, err
	}
	defer daemon.Close()
	for ; ; time.Sleep(200 * time.Millisecond) {
		if status, err := client.Call(ctx, daemon, wire.GetStatus, wire.None{}); err != nil || done(status) {
			return status, err
		}
	}
}
