package installer

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// machine is a throwaway system, whose home has a space and accents in its name.
type machine struct {
	System
	t        *testing.T
	env      map[string]string
	registry mapRegistry
}

func newMachine(t *testing.T, goos string) machine {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	m := machine{t: t, env: map[string]string{}, registry: mapRegistry{}}
	m.System = System{
		OS: goos, Root: root, Home: filepath.Join(root, "Zoë d'Aragón"),
		Getenv: func(name string) string { return m.env[name] }, Registry: m.registry,
	}
	return m
}

// path resolves "~/x" under the home and anything else under the root.
func (m machine) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(m.Home, rest)
	}
	return filepath.Join(m.Root, name)
}

// create makes an executable file, or a folder if name ends in a slash.
func (m machine) create(name, content string) string {
	m.t.Helper()
	path := m.path(name)
	m.must(os.MkdirAll(filepath.Dir(path), 0o755))
	if strings.HasSuffix(name, "/") {
		m.must(os.MkdirAll(path, 0o755))
	} else {
		m.must(os.WriteFile(path, []byte(content), 0o755))
	}
	return path
}

// release lays out an unpacked archive whose files all hold version.
func (m machine) release(version string) Payload {
	m.t.Helper()
	m.create(version+"/extension/manifest.json", version)
	m.create(version+"/extension/pages/"+version+".js", version)
	payload, err := FindPayload(m.create(version+"/backstory", version))
	m.must(err)
	payload.Runtime = m.create(version+"/libonnxruntime.so", version)
	return payload
}

func (m machine) install(payload Payload, choices Choices) Installation {
	m.t.Helper()
	done, err := m.Install(payload, choices)
	m.must(err)
	return done
}

func (m machine) wantFile(path, content string) {
	m.t.Helper()
	if data, err := os.ReadFile(path); err != nil || string(data) != content {
		m.t.Errorf("%s holds %q (%v), want %q", path, data, err, content)
	}
}

// files lists everything but folders under the home.
func (m machine) files() []string {
	var paths []string
	m.must(filepath.WalkDir(m.Home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func (m machine) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func warningsOf(done Installation) string {
	var text strings.Builder
	for _, problem := range done.Warnings {
		text.WriteString(problem.Message + " " + problem.Fix + "\n")
	}
	return text.String()
}

type mapRegistry map[string]string

func (r mapRegistry) Get(key string) (string, error) {
	if value, ok := r[key]; ok {
		return value, nil
	}
	return "", fs.ErrNotExist
}

func (r mapRegistry) Set(key, value string) error { r[key] = value; return nil }
func (r mapRegistry) Delete(key string) error     { delete(r, key); return nil }

func TestProgramDir(t *testing.T) {
	for _, c := range []struct{ goos, variable, want string }{
		{"linux", "", "~/.local/share/backstory-app/backstory"},
		{"linux", "XDG_DATA_HOME", "moved/backstory-app/backstory"},
		{macOS, "", "~/Library/Application Support/Backstory App/backstory"},
		{windows, "", "~/AppData/Local/Programs/Backstory/backstory.exe"},
		{windows, "LOCALAPPDATA", "moved/Programs/Backstory/backstory.exe"},
	} {
		m := newMachine(t, c.goos)
		m.env["XDG_DATA_HOME"] = "relative/is/ignored"
		m.env[c.variable] = m.path("moved")
		if got := m.Binary(); got != m.path(c.want) {
			t.Errorf("%s with %q: binary = %s, want %s", c.goos, c.variable, got, m.path(c.want))
		}
	}
}
