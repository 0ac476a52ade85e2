package installer

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Uninstall undoes Install, and returns the paths and registry keys that it
// removed. It goes on past a failure, and reports them all.
func (s System) Uninstall() ([]string, error) {
	// A browser that has since been removed may have left its folder behind.
	var browsers []Browser
	for _, p := range products {
		browsers = append(browsers, s.browser(p))
	}
	for _, dir := range s.SavedChoices().UserDataDirs {
		browsers = append(browsers, s.customBrowser(dir))
	}

	removed := []string{}
	var failures []error
	for _, browser := range browsers {
		gone, err := s.unregister(browser)
		removed, failures = append(removed, gone...), append(failures, err)
	}
	remove := func(path string, how func(string) error) {
		if err := how(path); err != nil {
			failures = append(failures, err)
			return
		}
		removed = append(removed, path)
	}
	if s.ownsLink() {
		remove(s.linkPath(), os.Remove)
	}
	if exists(s.ProgramDir()) {
		remove(s.ProgramDir(), s.removeProgram)
	}
	if err := errors.Join(failures...); err != nil {
		return removed, fmt.Errorf("uninstall: %w", err)
	}
	return removed, nil
}

// removeProgram deletes dir. Windows will not delete a running program, this
// one included, but lets it move to the temporary folder, which Windows clears.
func (s System) removeProgram(dir string) error {
	err := os.RemoveAll(dir)
	if err == nil || s.OS != windows {
		return err
	}
	trash, trashErr := os.MkdirTemp("", "backstory-uninstalled-")
	if trashErr != nil {
		return err
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			_ = os.Rename(path, filepath.Join(trash, rand.Text()))
		}
		return nil
	})
	return os.RemoveAll(dir)
}
