// Package installer owns Backstory's place on a user's machine: the installed
// copy of the program, and its registration with each browser. It needs no
// administrator rights, and never touches the library.
package installer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

const (
	macOS   = "darwin"
	windows = "windows"
)

// System is one user's view of a machine. Every path derives from its fields,
// so that each operating system's layout can be tested on any other.
type System struct {
	// OS is a value of runtime.GOOS.
	OS   string
	Home string
	// Root is the folder that holds /Applications, /snap and /var.
	Root   string
	Getenv func(name string) string
	// Registry is used on Windows only.
	Registry Registry
}

// Registry holds the default values of keys under HKEY_CURRENT_USER.
type Registry interface {
	// Get returns an error that matches fs.ErrNotExist for a missing key.
	Get(key string) (string, error)
	Set(key, value string) error
	// Delete does nothing for a missing key.
	Delete(key string) error
}

// CurrentSystem describes the machine and the user that this process runs on.
func CurrentSystem() (System, error) {
	home, err := os.UserHomeDir()
	if err == nil {
		home, err = filepath.Abs(home)
	}
	if err != nil {
		return System{}, fmt.Errorf("find your home folder: %w", err)
	}
	return System{OS: runtime.GOOS, Home: home, Root: "/", Getenv: os.Getenv, Registry: userRegistry()}, nil
}

// ProgramDir holds the installed binary, the runtime and the extension. It is
// apart from the library's folder, so that removing one leaves the other.
func (s System) ProgramDir() string {
	switch s.OS {
	case macOS:
		return filepath.Join(s.applicationSupport(), "Backstory App")
	case windows:
		return filepath.Join(s.localAppData(), "Programs", "Backstory")
	default:
		return filepath.Join(s.dataHome(), "backstory-app")
	}
}

// Binary is the installed program, which the manifests name.
func (s System) Binary() string {
	if s.OS == windows {
		return filepath.Join(s.ProgramDir(), "backstory.exe")
	}
	return filepath.Join(s.ProgramDir(), "backstory")
}

// ExtensionDir is the folder that the user loads in the browser. The browser
// remembers the path, so it is the same in every version.
func (s System) ExtensionDir() string { return filepath.Join(s.ProgramDir(), "extension") }

func (s System) applicationSupport() string {
	return filepath.Join(s.Home, "Library", "Application Support")
}

func (s System) localAppData() string { return s.folder("LOCALAPPDATA", "AppData", "Local") }
func (s System) dataHome() string     { return s.folder("XDG_DATA_HOME", ".local", "share") }
func (s System) configHome() string   { return s.folder("XDG_CONFIG_HOME", ".config") }

// folder returns the folder that variable names, or else the one under Home.
// A relative path is ignored, as the XDG specification asks.
func (s System) folder(variable string, underHome ...string) string {
	if dir := s.Getenv(variable); filepath.IsAbs(dir) {
		return filepath.Clean(dir)
	}
	return filepath.Join(s.Home, filepath.Join(underHome...))
}

// lookPath finds a command as the user's shell would, or returns "".
func (s System) lookPath(name string) string {
	for _, dir := range filepath.SplitList(s.Getenv("PATH")) {
		if path := filepath.Join(dir, name); filepath.IsAbs(dir) && s.CheckProgram(path) == nil {
			return path
		}
	}
	return ""
}

// CheckProgram says why path cannot be started. Its error completes a sentence
// that begins with the path.
func (s System) CheckProgram(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return unreadable(err)
	case !info.Mode().IsRegular():
		return errors.New("is not a file")
	case s.OS != windows && info.Mode()&0o100 == 0:
		return errors.New("is not executable")
	}
	return nil
}

func unreadable(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("is missing")
	}
	return fmt.Errorf("cannot be read: %w", err)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
