package main

import (
	"archive/zip"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"backstory/internal/client"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

type exported struct {
	Path    string              `json:"path"`
	Format  memory.ExportFormat `json:"format"`
	Records map[string]int      `json:"records"`
}

func newExportCommand() *cobra.Command {
	return addJSONFlag(&cobra.Command{
		Use:   "export FILE",
		Short: "Write the whole library to one file, or the gems as CSV",
		Long: `Writes an archive of everything but secrets, which ` + "`backstory import`" + ` restores. It is
JSON, compressed if the name ends in .gz or .zip. A name that ends in .csv gets the
gems as a table instead. The file is not encrypted, and only you may read it.`,
		Example: `  backstory export backup.json
  backstory export backup.json.gz
  backstory export gems.csv`,
		Args: needs("the name of one file", cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" {
				return errors.New("export writes to a file, not to standard output; name one")
			}
			done := exported{Path: args[0], Format: memory.ExportArchive}
			if strings.EqualFold(filepath.Ext(done.Path), ".csv") {
				done.Format = memory.ExportCSV
			}
			err := writeAtomically(done.Path, func(file io.Writer) error {
				return compressed(file, done.Path, func(out io.Writer) (err error) {
					done.Records, err = receiveExport(cmd.Context(), done.Format, out)
					return err
				})
			})
			if err != nil {
				return fmt.Errorf("%s was not written: %w", done.Path, err)
			}
			return show(cmd, done, done.describe)
		},
	})
}

func (e exported) describe(w io.Writer) {
	parts := []string{count(e.Records["gem"], "gem")}
	for _, name := range slices.Sorted(maps.Keys(e.Records)) {
		if n := e.Records[name]; n > 0 && name != "gem" && name != "settings" {
			parts = append(parts, count(n, name))
		}
	}
	if e.Records["settings"] > 0 {
		parts = append(parts, "the settings")
	}
	fmt.Fprintf(w, "Exported to %s: %s\n", e.Path, enumerate(parts))
}

func receiveExport(ctx context.Context, format memory.ExportFormat, out io.Writer) (map[string]int, error) {
	daemon, err := dial()
	if err != nil {
		return nil, err
	}
	defer daemon.Close()
	progress := newProgressLine()
	defer progress.clear()

	// Frames may still arrive after a cancel, and the pipe keeps them from out.
	parts, frames := io.Pipe()
	defer parts.Close()
	var reply wire.ExportReply
	go func() {
		var received int
		var err error
		reply, err = client.Stream(ctx, daemon, wire.Export, wire.ExportParams{Format: format}, func(frame []byte) {
			var part wire.ExportPart
			_ = json.Unmarshal(frame, &part) // a part that is lost shows in the size
			if _, err := frames.Write(part.Data); err == nil {
				received += len(part.Data)
				progress.set(fmt.Sprintf("Exporting: %d MB", received/1e6))
			}
		})
		frames.CloseWithError(err)
	}()
	written, err := io.Copy(out, parts)
	if err != nil {
		return nil, err
	}
	if written != reply.Bytes {
		return nil, fmt.Errorf("only %d of the export's %d bytes arrived", written, reply.Bytes)
	}
	return reply.Records, nil
}

// compressed packs what write writes, if the file's name asks for that.
func compressed(file io.Writer, path string, write func(io.Writer) error) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".gz":
		packed := gzip.NewWriter(file)
		return errors.Join(write(packed), packed.Close())
	case ".zip":
		packed := zip.NewWriter(file)
		entry, err := packed.CreateHeader(&zip.FileHeader{Name: "backstory.json", Method: zip.Deflate, Modified: time.Now()})
		if err != nil {
			return err
		}
		return errors.Join(write(entry), packed.Close())
	}
	return write(file)
}

// writeAtomically leaves path as it was, or whole and for this user alone.
func writeAtomically(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is a folder or a device; name a file")
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".backstory-export-*")
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("no file can be made in %s: %w", filepath.Dir(path), pathErr.Err)
	} else if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err = write(file); err == nil {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
