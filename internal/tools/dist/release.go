package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// release names the parts of a release. runtime is empty where there is none.
type release struct {
	os, checkout    string
	binary, runtime string
	// extensionNotices is the part of notices that the extension needs on its own.
	notices, extensionNotices []byte
}

const noticesName = "THIRD-PARTY-LICENSES"

// archiveFiles lays the files out as installer.FindPayload and
// embed.RuntimePath expect them.
func (r release) archiveFiles() ([]file, error) {
	extension, err := r.extensionFiles()
	if err != nil {
		return nil, err
	}
	script := "install.sh"
	if r.os == "windows" {
		script = "install.ps1"
	}
	license := filepath.Join(r.checkout, "LICENSE")
	var files []file
	for _, path := range []string{filepath.Join(r.checkout, "installer", script), r.binary, r.runtime, license} {
		if path == "" {
			continue
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files = append(files, file{filepath.Base(path), data, path != license})
	}
	files = append(files, file{name: noticesName, data: r.notices})
	files = append(files, inFolder("extension", extension)...)
	return append(files, file{name: "SHA256SUMS", data: checksums(files...)}), nil
}

// storeFiles is the extension without its manifest's key, which the Web Store
// refuses: the store assigns an id of its own.
func (r release) storeFiles() ([]file, error) {
	files, err := r.extensionFiles()
	if err != nil {
		return nil, err
	}
	named := func(name string) int {
		return slices.IndexFunc(files, func(f file) bool { return f.name == strings.TrimPrefix(name, "/") })
	}
	at := named("manifest.json")
	if at < 0 {
		return nil, errors.New("the built extension has no manifest.json; run make build")
	}
	var fields map[string]json.RawMessage
	var manifest struct{ Icons map[string]string }
	if err := errors.Join(json.Unmarshal(files[at].data, &fields), json.Unmarshal(files[at].data, &manifest)); err != nil {
		return nil, fmt.Errorf("read the extension's manifest: %w", err)
	}
	if named(manifest.Icons["128"]) < 0 {
		return nil, errors.New("the extension has no icon of 128 pixels, which the Web Store requires")
	}
	delete(fields, "key")
	files[at].data, err = json.MarshalIndent(fields, "", "  ")
	return append(files, file{name: noticesName, data: r.extensionNotices}), err
}

// extensionFiles reads the built extension, less its source maps.
func (r release) extensionFiles() ([]file, error) {
	dir := filepath.Join(r.checkout, "extension", "dist")
	built := os.DirFS(dir)
	var files []file
	err := fs.WalkDir(built, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".map") {
			return err
		}
		data, err := fs.ReadFile(built, name)
		files = append(files, file{name: name, data: data})
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("read %s, which make build writes: %w", dir, err)
	}
	return files, nil
}
