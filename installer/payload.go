package installer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Payload names the files to install. Where a field is empty, the installed
// part stays.
type Payload struct {
	Binary, Runtime, Extension string
}

// FindPayload returns the binary with the built extension that lies beside it
// in a release archive, or under its parent folder in a checkout.
func FindPayload(binary string) (Payload, error) {
	binary, err := filepath.EvalSymlinks(binary)
	if err != nil {
		return Payload{}, fmt.Errorf("find the program to install: %w", err)
	}
	payload := Payload{Binary: binary}
	for _, place := range []string{"extension", "../extension/dist"} {
		if dir := filepath.Join(filepath.Dir(binary), place); isExtension(dir) {
			payload.Extension = dir
			break
		}
	}
	return payload, nil
}

func isExtension(dir string) bool { return exists(filepath.Join(dir, "manifest.json")) }

// HasExtension reports whether ExtensionDir can be loaded in a browser.
func (s System) HasExtension() bool { return isExtension(s.ExtensionDir()) }

const stagingPrefix = ".staging-"

// place copies the payload into ProgramDir. Everything is copied before
// anything is replaced, so a full disk leaves the old version whole, and each
// item then takes its place by renaming, which a running copy survives.
func (s System) place(payload Payload) error {
	s.removeStaging()
	defer s.removeStaging()
	staging, err := os.MkdirTemp(s.ProgramDir(), stagingPrefix)
	if err != nil {
		return err
	}
	var targets []string
	for _, item := range []struct{ from, to string }{
		{payload.Runtime, filepath.Join(s.ProgramDir(), filepath.Base(payload.Runtime))},
		{payload.Extension, s.ExtensionDir()},
		{payload.Binary, s.Binary()},
	} {
		if item.from == "" || isInstalled(item.from, item.to) {
			continue
		}
		if err := copyTree(item.from, filepath.Join(staging, filepath.Base(item.to))); err != nil {
			return err
		}
		targets = append(targets, item.to)
	}
	for _, target := range targets {
		if err := replace(filepath.Join(staging, filepath.Base(target)), target); err != nil {
			return err
		}
	}
	return nil
}

// isInstalled reports whether from is the installed copy itself. A link to it
// is not, as it would break when the archive or checkout is deleted.
func isInstalled(from, to string) bool {
	info, err := os.Lstat(to)
	return err == nil && info.Mode()&fs.ModeSymlink == 0 && sameFile(from, to)
}

// removeStaging also clears what an interrupted install left, and the files
// that Windows would not delete while an older version ran.
func (s System) removeStaging() {
	entries, _ := os.ReadDir(s.ProgramDir())
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagingPrefix) {
			_ = os.RemoveAll(filepath.Join(s.ProgramDir(), entry.Name()))
		}
	}
}

// replace moves staged to target. A folder, or on Windows a running program,
// cannot be overwritten, but can be moved aside first.
func replace(staged, target string) error {
	err := os.Rename(staged, target)
	if err == nil {
		return nil
	}
	aside := staged + ".old"
	if os.Rename(target, aside) != nil {
		return err
	}
	if err := os.Rename(staged, target); err != nil {
		return errors.Join(err, os.Rename(aside, target))
	}
	return nil
}

// copyTree copies a folder, or a single program or shared library. It copies
// no extended attributes, so macOS does not quarantine the copy.
func copyTree(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return os.CopyFS(to, os.DirFS(from))
	}
	return writeFile(to, source, 0o755)
}

func writeFile(path string, content io.Reader, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}
