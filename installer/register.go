package installer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"backstory/manifests"
)

// Register lets the browser start the installed binary. A running browser
// needs no restart.
func (s System) Register(browser Browser, choices Choices) error {
	if err := writeJSON(browser.Manifest, manifests.New(s.Binary(), choices.ExtensionIDs)); err != nil {
		return err
	}
	if browser.RegistryKey == "" {
		return nil
	}
	if err := s.Registry.Set(browser.RegistryKey, browser.Manifest); err != nil {
		return fmt.Errorf(`write HKEY_CURRENT_USER\%s: %w`, browser.RegistryKey, err)
	}
	return nil
}

// Registered follows the browser's way to the host, and returns the manifest
// that it would use, or the reason why it would fail.
func (s System) Registered(browser Browser, choices Choices) (manifests.Manifest, error) {
	var manifest manifests.Manifest
	path := browser.Manifest
	if browser.RegistryKey != "" {
		var err error
		if path, err = s.Registry.Get(browser.RegistryKey); err != nil {
			return manifest, fmt.Errorf(`the registry key HKEY_CURRENT_USER\%s %w`, browser.RegistryKey, unreadable(err))
		}
	}
	if err := readJSON(path, &manifest); err != nil {
		return manifest, fmt.Errorf("the manifest %s %w", path, err)
	}
	if err := manifest.Serves(manifests.New(s.Binary(), choices.ExtensionIDs)); err != nil {
		return manifest, fmt.Errorf("the manifest %s %w", path, err)
	}
	if err := s.CheckProgram(manifest.Path); err != nil {
		return manifest, fmt.Errorf("the manifest %s names %s, which %w", path, manifest.Path, err)
	}
	return manifest, nil
}

// unregister undoes Register, and returns what it removed.
func (s System) unregister(browser Browser) ([]string, error) {
	var removed []string
	if browser.RegistryKey != "" {
		if _, err := s.Registry.Get(browser.RegistryKey); !errors.Is(err, fs.ErrNotExist) {
			if err := s.Registry.Delete(browser.RegistryKey); err != nil {
				return nil, fmt.Errorf(`remove HKEY_CURRENT_USER\%s: %w`, browser.RegistryKey, err)
			}
			removed = append(removed, `HKEY_CURRENT_USER\`+browser.RegistryKey)
		}
	}
	if _, err := os.Lstat(browser.Manifest); err != nil {
		return removed, nil
	}
	if err := os.Remove(browser.Manifest); err != nil {
		return removed, err
	}
	return append(removed, browser.Manifest), nil
}

// readJSON's error completes a sentence that begins with the path.
func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return unreadable(err)
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("is damaged: %w", err)
	}
	return nil
}

// writeJSON replaces path in one step, so that a reader never sees half of it.
func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft := fmt.Sprintf("%s.%d.new", path, os.Getpid())
	defer os.Remove(draft)
	if err := writeFile(draft, bytes.NewReader(append(data, '\n')), 0o644); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
