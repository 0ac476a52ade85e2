// Package manifests owns the native host's manifest: the file that tells a
// browser which program to start, and which extensions may ask for it.
package manifests

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// HostName is the name under which the extension asks for the host.
const HostName = "backstory.host"

// FileName is what a browser expects the manifest to be called.
const FileName = HostName + ".json"

const scheme = "chrome-extension://"

// template allows the extension whose id the key in its own manifest fixes.
//
//go:embed backstory.host.json
var template []byte

// Manifest is a native messaging manifest for browsers built on Chromium.
type Manifest struct {
	Name           string   `json:"name"`
	Description    string   `json:"description"`
	Path           string   `json:"path"`
	Type           string   `json:"type"`
	AllowedOrigins []string `json:"allowed_origins"`
}

// New fills in the template. It allows Backstory's own extension first, and
// then those in extensionIDs.
func New(binary string, extensionIDs []string) Manifest {
	var manifest Manifest
	if err := json.Unmarshal(template, &manifest); err != nil {
		panic("the embedded manifest template is not JSON: " + err.Error())
	}
	manifest.Path = binary
	for _, id := range extensionIDs {
		if origin := scheme + id + "/"; !slices.Contains(manifest.AllowedOrigins, origin) {
			manifest.AllowedOrigins = append(manifest.AllowedOrigins, origin)
		}
	}
	return manifest
}

// Serves says why a browser that read m would refuse an extension that want
// allows. Its error completes a sentence that begins with the manifest's path.
func (m Manifest) Serves(want Manifest) error {
	switch {
	case m.Name != want.Name:
		return fmt.Errorf("has the name %q instead of %q", m.Name, want.Name)
	case m.Type != want.Type:
		return fmt.Errorf("has the type %q instead of %q", m.Type, want.Type)
	case m.Description == "":
		return errors.New("has no description, which browsers require")
	case !filepath.IsAbs(m.Path):
		return fmt.Errorf("names %q, which is not an absolute path", m.Path)
	}
	for _, origin := range m.AllowedOrigins {
		if id := strings.TrimSuffix(strings.TrimPrefix(origin, scheme), "/"); !IsExtensionID(id) || origin != scheme+id+"/" {
			return fmt.Errorf("allows %q, which is not of the form chrome-extension://<id>/", origin)
		}
	}
	for _, origin := range want.AllowedOrigins {
		if !slices.Contains(m.AllowedOrigins, origin) {
			return fmt.Errorf("does not allow the extension %s", origin)
		}
	}
	return nil
}

// IsExtensionID reports whether id is 32 letters from a to p.
func IsExtensionID(id string) bool {
	return len(id) == 32 && strings.Trim(id, "abcdefghijklmnop") == ""
}
