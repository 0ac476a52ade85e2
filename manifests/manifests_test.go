package manifests

import (
	"crypto/sha256"
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"backstory/internal/platform"
)

func TestNewAllowsEachExtensionOnce(t *testing.T) {
	own := New("", nil).AllowedOrigins
	id := strings.Repeat("p", 32)
	got := New("", []string{id, id}).AllowedOrigins
	if want := []string{own[0], "chrome-extension://" + id + "/"}; !slices.Equal(got, want) {
		t.Errorf("origins = %q, want %q", got, want)
	}
}

// Each of these makes a browser say only that the host was not found.
func TestServesNamesWhatABrowserWouldRefuse(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "backstory")
	want := New(binary, nil)
	if err := want.Serves(want); err != nil || want.Name != HostName {
		t.Fatalf("the template, named %q: %v", want.Name, err)
	}
	for cause, damage := range map[string]func(*Manifest){
		"has the name":    func(m *Manifest) { m.Name = "Backstory" },
		"has the type":    func(m *Manifest) { m.Type = "" },
		"no description":  func(m *Manifest) { m.Description = "" },
		"not an absolute": func(m *Manifest) { m.Path = "bin/backstory" },
		"does not allow":  func(m *Manifest) { m.AllowedOrigins = nil },
		`//*/", which`:    func(m *Manifest) { m.AllowedOrigins = append(m.AllowedOrigins, "chrome-extension://*/") },
		"not of the form": func(m *Manifest) { m.AllowedOrigins[0] = strings.TrimSuffix(m.AllowedOrigins[0], "/") },
	} {
		manifest := New(binary, nil)
		damage(&manifest)
		if err := manifest.Serves(want); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("error = %v, want %q in it", err, cause)
		}
	}
}

// A browser derives the id from the key: 32 hex digits of its SHA-256, written with a to p.
func TestTemplateMatchesTheExtension(t *testing.T) {
	source, err := os.ReadFile("../extension/src/manifest.ts")
	if err != nil {
		t.Fatal(err)
	}
	field := func(name string) string {
		match := regexp.MustCompile(`\b` + name + `:\s*"([^"]+)"`).FindSubmatch(source)
		if match == nil {
			t.Fatalf("the extension's manifest has no %s", name)
		}
		return string(match[1])
	}
	key, err := base64.StdEncoding.DecodeString(field("key"))
	if err != nil {
		t.Fatal(err)
	}
	sum := sha256.Sum256(key)
	var id []byte
	for _, b := range sum[:16] {
		id = append(id, 'a'+b>>4, 'a'+b&15)
	}
	if got := New("", nil).AllowedOrigins; !slices.Equal(got, []string{scheme + string(id) + "/"}) {
		t.Errorf("the template allows %q, and the extension's id is %s", got, id)
	}
	if version := field("version"); version != platform.Version {
		t.Errorf("the extension is version %s, and the host is %s", version, platform.Version)
	}
}
