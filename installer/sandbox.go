package installer

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// startsSandbox recognises a command that only starts a Snap or a Flatpak,
// such as Ubuntu's chromium-browser.
func startsSandbox(command string) bool {
	target, _ := filepath.EvalSymlinks(command)
	if filepath.Base(target) == "snap" || strings.Contains(command, "/snap/bin/") {
		return true
	}
	file, err := os.Open(command)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 8<<10))
	return bytes.HasPrefix(head, []byte("#!")) &&
		(bytes.Contains(head, []byte("/snap/bin/")) || bytes.Contains(head, []byte("flatpak run")))
}

// Sandboxed is a browser packaged as a Snap or a Flatpak.
type Sandboxed struct{ Name, Packaging, Path string }

// Problem explains why the browser cannot be registered.
func (b Sandboxed) Problem() Problem {
	return Problem{
		Message: fmt.Sprintf("%s is installed as a %s (%s), whose sandbox cannot start Backstory.", b.Name, b.Packaging, b.Path),
		Fix:     "Install a browser from a .deb, .rpm or other ordinary package, then run `backstory install`.",
	}
}

// SandboxedBrowsers lists the browsers that cannot start a host.
func (s System) SandboxedBrowsers() []Sandboxed {
	if s.OS == macOS || s.OS == windows {
		return nil
	}
	var found []Sandboxed
	look := func(p product, packaging, id string, dirs ...string) {
		for _, dir := range dirs {
			if path := filepath.Join(dir, id); id != "" && exists(path) {
				found = append(found, Sandboxed{p.name, packaging, path})
				return
			}
		}
	}
	for _, p := range products {
		look(p, "Snap", p.snap,
			filepath.Join(s.Root, "snap"), filepath.Join(s.Root, "var/lib/snapd/snap"), filepath.Join(s.Home, "snap"))
		look(p, "Flatpak", p.flatpak,
			filepath.Join(s.Root, "var/lib/flatpak/app"), filepath.Join(s.dataHome(), "flatpak/app"), filepath.Join(s.Home, ".var/app"))
	}
	return found
}
