//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"backstory/installer"
	"backstory/internal/client"
	"backstory/internal/embed"
	"backstory/internal/hosttest"
	"backstory/internal/platform"
	"backstory/internal/wire"
)

// newcomer has an empty home, an unpacked archive, and Brave as the only browser.
type newcomer struct {
	t             *testing.T
	home, archive string
	env           []string
	// offline makes the stand-in for the model's server refuse.
	offline atomic.Bool
}

// newNewcomer also lets the test run beside others, with which it shares nothing.
func newNewcomer(t *testing.T) *newcomer {
	t.Parallel()
	n := &newcomer{t: t, home: filepath.Join(t.TempDir(), "Zoë Müller")}
	n.archive = n.path("Downloads/backstory/backstory")
	n.write(".config/BraveSoftware/Brave-Browser/Local State", "{}")
	n.write("Downloads/backstory/extension/manifest.json", "{}")
	n.must(exec.Command("cp", hosttest.Binary(t), n.archive).Run())
	library, err := embed.RuntimePath()
	n.must(err)
	n.must(os.Symlink(library, filepath.Join(filepath.Dir(n.archive), filepath.Base(library))))

	spec, _ := embed.Find(embed.DefaultModel)
	models, err := spec.Dir()
	n.must(err)
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if n.offline.Load() {
			http.Error(w, "offline", http.StatusServiceUnavailable)
			return
		}
		http.ServeFile(w, r, filepath.Join(models, path.Base(r.URL.Path)))
	}))
	t.Cleanup(hub.Close)
	n.env = []string{"HOME=" + n.home, "PATH=" + n.path(".local/bin"), "HF_ENDPOINT=" + hub.URL,
		// No test may reach the developer's own keychain.
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(t.TempDir(), "none")}
	t.Cleanup(func() { _, _ = client.Stop(platform.Home{Dir: n.path(".local/share/backstory")}) })
	return n
}

func (n *newcomer) path(name string) string { return filepath.Join(n.home, name) }
func (n *newcomer) command() string         { return n.path(".local/bin/backstory") }

func (n *newcomer) write(name, content string) {
	n.t.Helper()
	n.must(os.MkdirAll(filepath.Dir(n.path(name)), 0o700))
	n.must(os.WriteFile(n.path(name), []byte(content), 0o600))
}

func (n *newcomer) must(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

// try returns standard output, and standard error within the error.
func (n *newcomer) try(program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = n.env, &stderr
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", args[0], err, output, &stderr)
	}
	return string(output), err
}

func (n *newcomer) run(program string, args ...string) string {
	n.t.Helper()
	output, err := n.try(program, args...)
	n.must(err)
	return output
}

func (n *newcomer) status() (status wire.StatusReply) {
	n.t.Helper()
	n.must(json.Unmarshal([]byte(n.run(n.command(), "status", "--json")), &status))
	return status
}

func (n *newcomer) wantIn(text string, parts ...string) {
	n.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			n.t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestInstallUpgradeAndUninstall(t *testing.T) {
	n := newNewcomer(t)
	n.wantIn(n.run(n.archive, "install"), "Registered with Brave", "brave://extensions", n.path(".local/share/backstory-app/extension"))
	n.run(n.command(), "add", "I avoid dairy")
	old := n.status()

	n.run(n.archive, "install")
	if platform.Running(old.PID) {
		t.Error("the upgrade left the old daemon running")
	}
	n.must(os.RemoveAll(n.path("Downloads")))
	upgraded := n.status()
	if upgraded.Stats.Gems != 1 || upgraded.Stats.Backend != "ORT" {
		t.Errorf("upgraded, and without the archive: %+v", upgraded)
	}

	n.wantIn(n.run(n.command(), "uninstall"), "Kept    "+upgraded.Home)
	if platform.Running(upgraded.PID) {
		t.Error("uninstalling left the daemon running")
	}
	if _, err := os.Lstat(n.command()); err == nil {
		t.Error("uninstalling left the command")
	}
	n.wantIn(n.run(hosttest.Binary(t), "search", "dairy"), "I avoid dairy")
}

func TestInstallWithoutTheNetworkWarns(t *testing.T) {
	n := newNewcomer(t)
	n.offline.Store(true)
	var done installer.Installation
	n.must(json.Unmarshal([]byte(n.run(n.archive, "install", "--json")), &done))
	if len(done.Browsers) != 1 {
		t.Errorf("registered %+v", done.Browsers)
	}
	n.wantIn(fmt.Sprint(done.Warnings), "503", "backstory model download")
}

func TestLibraryIsDeletedOnlyWhenConfirmed(t *testing.T) {
	n := newNewcomer(t)
	n.write(".local/share/backstory/library/data", "")
	n.write(".cache/backstory/models/data", "")
	n.write("Documents/thesis", "")
	remains := func(name string) bool {
		_, err := os.Stat(n.path(name))
		return err == nil
	}

	_, err := n.try(n.archive, "uninstall", "--delete-library")
	n.wantIn(fmt.Sprint(err), "--yes")
	usual := n.env
	n.env = append(n.env, "BACKSTORY_HOME="+n.path("Documents"))
	_, err = n.try(n.archive, "uninstall", "--delete-library", "--yes")
	n.wantIn(fmt.Sprint(err), "BACKSTORY_HOME")
	if !remains(".local/share/backstory/library/data") || !remains("Documents/thesis") {
		t.Fatal("a refused deletion removed files")
	}

	n.env = usual
	n.run(n.archive, "uninstall", "--delete-library", "--yes")
	if remains(".local/share/backstory") || remains(".cache/backstory") {
		t.Error("the library or the models are still there")
	}
}
