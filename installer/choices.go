package installer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"backstory/internal/memory"
	"backstory/manifests"
)

// Choices are what the user asked for beyond the defaults. They are kept with
// the installed program, so that upgrades, repairs and uninstalling honour them.
type Choices struct {
	// ExtensionIDs may start the host, besides the extension that comes with it.
	ExtensionIDs []string `json:"extensionIds,omitempty"`
	// UserDataDirs are the folders of browsers started with --user-data-dir.
	UserDataDirs []string `json:"userDataDirs,omitempty"`
}

func (s System) choicesFile() string { return filepath.Join(s.ProgramDir(), "install.json") }

// SavedChoices returns the choices of earlier installs. If their record is
// missing or damaged there are none, and installing again writes a new one.
func (s System) SavedChoices() Choices {
	var saved Choices
	if readJSON(s.choicesFile(), &saved) != nil {
		return Choices{}
	}
	// A data folder that is gone was a throwaway, and must not come back. On
	// Windows nothing is written there, so it may never have been made.
	saved.UserDataDirs = slices.DeleteFunc(saved.UserDataDirs, func(dir string) bool { return s.OS != windows && !exists(dir) })
	saved.ExtensionIDs = slices.DeleteFunc(saved.ExtensionIDs, func(id string) bool { return !manifests.IsExtensionID(id) })
	return saved
}

// with checks the choices in added, and returns them together with c's.
func (c Choices) with(added Choices) (Choices, error) {
	for _, typed := range added.ExtensionIDs {
		id := strings.Trim(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(typed)), "chrome-extension://"), "/")
		if !manifests.IsExtensionID(id) {
			return c, memory.Errorf(memory.ErrInvalid,
				"%q is not an extension id, which is 32 letters from a to p; chrome://extensions shows it in developer mode", typed)
		}
		c.ExtensionIDs = appendNew(c.ExtensionIDs, id)
	}
	for _, typed := range added.UserDataDirs {
		dir, err := filepath.Abs(typed)
		if err != nil {
			return c, fmt.Errorf("find the data folder %s: %w", typed, err)
		}
		if info, err := os.Stat(dir); typed == "" || err == nil && !info.IsDir() {
			return c, memory.Errorf(memory.ErrInvalid, "the browser's data folder must be a folder, and %q is not", typed)
		}
		// A shell leaves the tilde in --user-data-dir=~/x as it is.
		if strings.HasPrefix(typed, "~") && !exists(dir) {
			return c, memory.Errorf(memory.ErrInvalid, "the shell did not expand the ~ in %q; give the folder's full path", typed)
		}
		c.UserDataDirs = appendNew(c.UserDataDirs, dir)
	}
	return c, nil
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
