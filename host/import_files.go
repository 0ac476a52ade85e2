package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"backstory/internal/client"
	"backstory/internal/extract"
	"backstory/internal/importer"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

const uploadPartBytes = 2 << 20

// input is a file to import, or the reason why a path gave none.
type input struct {
	path     string
	inFolder bool
	err      error
	// label names it in the line of progress.
	label string
}

// findInputs lists the named files, and the files in the named folders.
func findInputs(paths []string) []input {
	var inputs []input
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			inputs = append(inputs, input{path: path})
		} else if found := filesIn(path); len(found) > 0 {
			inputs = append(inputs, found...)
		} else {
			inputs = append(inputs, input{path: path, err: memory.Errorf(memory.ErrNoText, "the folder holds no files")})
		}
	}
	return inputs
}

// filesIn leaves out what is hidden, and follows no link to a folder.
func filesIn(folder string) (inputs []input) {
	// The separator makes the walk enter a folder that is itself a link.
	root := filepath.Clean(folder) + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		hidden := err == nil && path != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil:
			inputs = append(inputs, input{path: path, inFolder: true, err: unreadable(err)})
		case !hidden && !entry.IsDir():
			in := input{path: path, inFolder: true}
			if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
				in.err = memory.Errorf(memory.ErrUnsupported, "it is not an ordinary file")
			}
			inputs = append(inputs, in)
		}
		return nil
	})
	return inputs
}

func unreadable(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return memory.Errorf(memory.ErrNotFound, "there is no such file or folder")
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return memory.Errorf(memory.ErrUnavailable, "it cannot be read: %w", err)
}

// send gives one file to the daemon, the way that the library page does.
func (c *importCommand) send(ctx context.Context, in input) (memory.ImportReport, error) {
	if in.err != nil {
		return memory.ImportReport{}, in.err
	}
	c.progress.set(in.label)
	params := wire.ImportParams{As: c.as, InFolder: in.inFolder, Forgotten: c.forgotten}
	load := c.loadFile
	if in.path == "-" {
		load = c.loadPasted
	}
	if err := load(ctx, in, &params); err != nil {
		return memory.ImportReport{}, err
	}
	return client.Stream(ctx, c.daemon, wire.Import, params, func(frame []byte) {
		var progress memory.ImportProgress
		if _ = json.Unmarshal(frame, &progress); progress.Total == 0 {
			c.progress.set(fmt.Sprintf("%s: checking, %d found", in.label, progress.Done))
		} else {
			c.progress.set(fmt.Sprintf("%s: importing, %d of %d", in.label, progress.Done, progress.Total))
		}
	})
}

func (c *importCommand) loadPasted(_ context.Context, _ input, params *wire.ImportParams) error {
	data, err := readInput(c.cmd)
	if err != nil {
		return err
	}
	text, err := extract.Decode(data)
	params.Text = &text
	return err
}

// loadFile puts a small file in params, and uploads a large one.
func (c *importCommand) loadFile(ctx context.Context, in input, params *wire.ImportParams) error {
	file, err := os.Open(in.path)
	if err != nil {
		return unreadable(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return unreadable(err)
	}
	if params.Name = filepath.Base(in.path); info.Mode().IsRegular() {
		params.URL = fileURL(in.path)
	}
	for sent := 0; ; {
		part, err := io.ReadAll(io.LimitReader(file, uploadPartBytes))
		switch {
		case err != nil:
			return unreadable(err)
		case sent == 0 && len(part) < uploadPartBytes:
			params.Data = part
			return nil
		case sent == 0:
			if err := importer.Screen(params.Name, part, info.Size()); err != nil {
				return err
			}
		case len(part) == 0:
			return nil
		}
		c.progress.set(fmt.Sprintf("%s: reading, %d of %d MB", in.label, sent/1e6, info.Size()/1e6))
		upload, err := client.Call(ctx, c.daemon, wire.UploadPart, wire.UploadParams{UploadID: params.UploadID, Offset: sent, Data: part})
		if err != nil {
			return err
		}
		params.UploadID, sent = upload.UploadID, sent+len(part)
	}
}

// fileURL is the address that a browser gives the file.
func fileURL(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return ""
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}).String()
}
