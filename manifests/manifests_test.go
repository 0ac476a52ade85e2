package manifests

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestNewAllowsEachExtensionOnce(t *testing.T) {
	own := New("", nil).AllowedOrigins
	id := strings.Repeat("p", 32)
	got := New("", []string{id, id}).AllowedOrigins
	if want := append(own, "chrome-extension://"+id+"/"); !slices.Equal(got, want) {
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
