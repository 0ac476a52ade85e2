// Package platform owns what differs between operating systems: folders and
// durable files, the keychain, the daemon's socket or pipe and its process, and
// giving memory back.
package platform

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// Version is this release. A newer client replaces an older running daemon.
var Version = "0.1.0"

// Home is the folder of one library. Each has a daemon of its own.
type Home struct {
	Dir string
	// SelfContained marks a library that keeps its key beside it, not in the keychain.
	SelfContained bool
}

// FindHome returns BACKSTORY_HOME, or else this user's usual data folder. It
// creates nothing.
func FindHome() (Home, error) {
	if dir := os.Getenv("BACKSTORY_HOME"); dir != "" {
		dir, err := filepath.Abs(dir)
		return Home{Dir: dir, SelfContained: true}, err
	}
	userHome, err := os.UserHomeDir()
	if err != nil {
		return Home{}, fmt.Errorf("find the library's folder (set BACKSTORY_HOME to name one): %w", err)
	}
	inVariable := func(name string, fallback ...string) string {
		if dir := os.Getenv(name); filepath.IsAbs(dir) {
			return dir
		}
		return filepath.Join(append([]string{userHome}, fallback...)...)
	}
	switch runtime.GOOS {
	case "darwin":
		return Home{Dir: filepath.Join(userHome, "Library", "Application Support", "Backstory")}, nil
	case "windows":
		return Home{Dir: filepath.Join(inVariable("LOCALAPPDATA", "AppData", "Local"), "Backstory")}, nil
	default:
		return Home{Dir: filepath.Join(inVariable("XDG_DATA_HOME", ".local", "share"), "backstory")}, nil
	}
}

// Create makes the folders that the daemon needs, for this user alone.
func (h Home) Create() error {
	for _, dir := range []string{h.runDir(), h.Library()} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return fmt.Errorf("create the library's folder: %w", err)
		}
	}
	return nil
}

// Library is the folder of the store and its indexes.
func (h Home) Library() string { return filepath.Join(h.Dir, "library") }

// Keys is the folder of key files. It is outside Library, so that a backup can leave it out.
func (h Home) Keys() string { return filepath.Join(h.Dir, "keys") }

// Log is the daemon's log file. It holds no user text.
func (h Home) Log() string { return filepath.Join(h.Dir, "daemon.log") }

// Lock is the file that the running daemon holds locked.
func (h Home) Lock() string { return filepath.Join(h.runDir(), "lock") }

func (h Home) runDir() string { return filepath.Join(h.Dir, "run") }
