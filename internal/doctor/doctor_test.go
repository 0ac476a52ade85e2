//go:build unix

package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"backstory/manifests"
)

// The tests of host/ run the whole doctor against the real binary. These cover
// what a healthy binary cannot be made to do.

func script(t *testing.T, body string) manifests.Manifest {
	path := filepath.Join(t.TempDir(), "backstory")
	if err := os.WriteFile(path, []byte(body), 0o755); err != nil {
		t.Fatal(err)
	}
	return manifests.New(path, nil)
}

func TestRoundTripNamesHowAHostMisbehaves(t *testing.T) {
	for body, want := range map[string]string{
		"not a program":     "does not run",
		"#!/bin/sh\nexit 3": "quit without answering (exit status 3)",
		"#!/bin/sh\necho 'GLIBC_2.34 not found' >&2; exit 1": "GLIBC_2.34 not found",
		"#!/bin/sh\necho hello; exec cat":                    "something other than a reply",
		"#!/bin/sh\nprintf '\\2\\0\\0\\0{}'":                 "something other than a reply",
	} {
		manifest := script(t, body)
		check, answer := roundTrip(t.Context(), manifest)
		if answer != nil || check.Status != Failed || !strings.Contains(check.Detail, want) || !strings.Contains(check.Detail, manifest.Path) {
			t.Errorf("%q: %+v, want a failure with %q", body, check, want)
		}
	}
}

func TestRoundTripGivesUpOnASilentHost(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if check, _ := roundTrip(ctx, script(t, "#!/bin/sh\nexec sleep 600")); check.Status != Failed {
		t.Errorf("check = %+v", check)
	}
}

func TestRoundTripNoticesAnotherVersion(t *testing.T) {
	const reply = `{"requestId":1,"success":true,"version":"0.0.1"}`
	check, _ := roundTrip(t.Context(), script(t, fmt.Sprintf("#!/bin/sh\nprintf '\\%o\\0\\0\\0%s'", len(reply), reply)))
	if check.Status != Warning || !strings.Contains(check.Detail, "0.0.1") {
		t.Errorf("check = %+v", check)
	}
}

func TestRepairCountsOnlyIfTheCheckThenPasses(t *testing.T) {
	broken := func(repair error) func() Check {
		return func() Check { return Check{Status: Failed, Detail: "Broken.", repair: func() error { return repair }} }
	}
	if got := (Doctor{Repair: true}).settle(broken(nil)); got.Status != Failed || got.Repaired != "" {
		t.Errorf("after a repair that changed nothing: %+v", got)
	}
	if got := (Doctor{Repair: true}).settle(broken(errors.New("read-only"))); got.Detail != "Broken. The repair failed: Read-only." {
		t.Errorf("after a failed repair: %+v", got)
	}
}

func TestDiskGrades(t *testing.T) {
	for free, want := range map[uint64]Status{0: Failed, 500e6: Warning, 20e9: OK} {
		if got := gradeDisk(free, "/library"); got.Status != want {
			t.Errorf("%d bytes free: %+v, want %s", free, got, want)
		}
	}
}
