//go:build linux

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"backstory/internal/doctor"
)

const braveManifest = ".config/BraveSoftware/Brave-Browser/NativeMessagingHosts/backstory.host.json"

// diagnosis holds the checks by name.
type diagnosis struct {
	*newcomer
	checks map[string]doctor.Check
}

func (n *newcomer) diagnose(healthy bool, program string, flags ...string) diagnosis {
	n.t.Helper()
	output, err := n.try(program, append([]string{"doctor", "--json"}, flags...)...)
	var report doctor.Report
	n.must(json.Unmarshal([]byte(output), &report))
	if report.Healthy != healthy || (err == nil) != healthy {
		n.t.Fatalf("healthy should be %v; exit: %v\n%s", healthy, err, output)
	}
	found := diagnosis{n, map[string]doctor.Check{}}
	for _, check := range report.Checks {
		found.checks[check.Name] = check
	}
	return found
}

func (d diagnosis) want(name string, status doctor.Status, parts ...string) {
	d.t.Helper()
	check := d.checks[name]
	if check.Status != status {
		d.t.Errorf("%s: %+v, want %s", name, check, status)
	}
	d.wantIn(check.Detail+"\n"+check.Fix+"\n"+check.Repaired, parts...)
}

func TestDoctorMendsAMovedBinary(t *testing.T) {
	n := newNewcomer(t)
	n.run(n.archive, "install")
	found := n.diagnose(true, n.command())
	for _, name := range []string{"Program", "Extension", "Runtime", "Command", "Brave", "Round trip", "Library", "Model"} {
		found.want(name, doctor.OK)
	}

	installed, moved := n.path(".local/share/backstory-app/backstory"), n.path("backstory")
	n.must(os.Rename(installed, moved))
	n.diagnose(false, moved).want("Brave", doctor.Failed, n.path(braveManifest), installed, "backstory doctor --fix")

	n.diagnose(true, moved, "--fix").want("Program", doctor.OK, "is missing")
	n.must(os.Remove(moved))
	n.wantIn(n.run(n.command(), "doctor"), n.path(braveManifest), "the host answered")
}

func TestDoctorNamesAFlatpakBrowser(t *testing.T) {
	n := newNewcomer(t)
	n.must(os.RemoveAll(n.path(".config")))
	const flatpak = ".local/share/flatpak/app/com.google.Chrome"
	n.write(flatpak+"/current", "")
	n.wantIn(n.run(n.archive, "install"), "Chrome is installed as a Flatpak", "No browser can reach Backstory")
	n.diagnose(false, n.command(), "--fix").want("Chrome (Flatpak)", doctor.Failed, n.path(flatpak), ".deb")

	// Beside a browser that works, it is only a warning.
	n.write(".config/vivaldi/Local State", "{}")
	found := n.diagnose(true, n.command(), "--fix")
	found.want("Chrome (Flatpak)", doctor.Warning)
	found.want("Vivaldi", doctor.OK, "is missing")
}

func TestDoctorRestoresDamagedParts(t *testing.T) {
	n := newNewcomer(t)
	n.offline.Store(true)
	n.run(n.archive, "install")
	n.write(braveManifest, "{")
	n.write(".local/share/backstory-app/libonnxruntime.so", "cut short")
	n.must(os.RemoveAll(n.path(".local/share/backstory-app/extension")))
	n.must(os.Remove(n.command()))

	found := n.diagnose(false, n.archive)
	found.want("Brave", doctor.Failed, "is damaged")
	found.want("Runtime", doctor.Failed, "is damaged")
	found.want("Extension", doctor.Failed)
	found.want("Command", doctor.Warning)
	found.want("Model", doctor.Failed)

	n.diagnose(false, n.archive, "--fix").want("Model", doctor.Failed, "503")
	n.offline.Store(false)
	n.diagnose(true, n.command(), "--fix").want("Model", doctor.OK, "ORT")
}

func TestDoctorLeavesADamagedStoreAlone(t *testing.T) {
	n := newNewcomer(t)
	n.run(n.archive, "install")
	n.run(n.command(), "add", "I avoid dairy")
	n.run(n.command(), "stop")
	files, _ := filepath.Glob(n.path(".local/share/backstory/library/*/store/MANIFEST"))
	if len(files) != 1 {
		t.Fatalf("the store's manifests: %q", files)
	}
	n.must(os.WriteFile(files[0], []byte("not a manifest"), 0o600))

	n.diagnose(false, n.command(), "--fix").want("Library", doctor.Failed, filepath.Dir(files[0]))
	if data, _ := os.ReadFile(files[0]); string(data) != "not a manifest" {
		t.Errorf("the store was changed: %q", data)
	}
}
