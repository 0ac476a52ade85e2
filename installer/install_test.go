package installer

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"backstory/internal/memory"
)

func (m machine) wantVersion(version string) {
	m.t.Helper()
	m.wantFile(m.Binary(), version)
	m.wantFile(filepath.Join(m.ProgramDir(), "libonnxruntime.so"), version)
	m.wantFile(filepath.Join(m.ExtensionDir(), "manifest.json"), version)
	if pages, _ := os.ReadDir(filepath.Join(m.ExtensionDir(), "pages")); len(pages) != 1 || pages[0].Name() != version+".js" {
		m.t.Errorf("the extension's pages are %v, want only those of %s", pages, version)
	}
	if left, _ := filepath.Glob(filepath.Join(m.ProgramDir(), stagingPrefix+"*")); len(left) > 0 {
		m.t.Errorf("left behind: %q", left)
	}
}

func TestInstallOutlivesTheArchiveAndUpgrades(t *testing.T) {
	m := newMachine(t, "linux")
	if m.install(m.release("v1"), Choices{}).Upgraded {
		t.Error("a first install calls itself an upgrade")
	}
	m.must(os.RemoveAll(m.path("v1")))
	m.wantVersion("v1")

	running, err := os.Open(m.Binary())
	m.must(err)
	defer running.Close()
	if !m.install(m.release("v2"), Choices{}).Upgraded {
		t.Error("a second install does not call itself an upgrade")
	}
	m.wantVersion("v2")
	if data, _ := io.ReadAll(running); string(data) != "v1" {
		t.Errorf("the file of the running copy was overwritten with %q", data)
	}
}

func TestInstalledCopyCanInstallItself(t *testing.T) {
	m := newMachine(t, "linux")
	m.install(m.release("v1"), Choices{})
	payload, err := FindPayload(m.linkPath())
	m.must(err)
	if done := m.install(payload, Choices{}); done.Extension != m.ExtensionDir() {
		t.Errorf("extension = %q", done.Extension)
	}
	m.wantVersion("v1")
}

func TestFailedUpgradeLeavesTheOldVersionWhole(t *testing.T) {
	m := newMachine(t, "linux")
	m.install(m.release("v1"), Choices{})
	payload := m.release("v2")
	m.must(os.Remove(payload.Binary))
	if _, err := m.Install(payload, Choices{}); err == nil || !strings.Contains(err.Error(), payload.Binary) {
		t.Errorf("error = %v, want the missing file named", err)
	}
	m.wantVersion("v1")
}

func TestInstallsAtOnceTakeTurns(t *testing.T) {
	m := newMachine(t, "linux")
	payload := m.release("v1")
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if _, err := m.Install(payload, Choices{}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	m.wantVersion("v1")
}

func TestPayloadOfACheckout(t *testing.T) {
	m := newMachine(t, "linux")
	binary := m.create("clone/bin/backstory", "")
	payload, err := FindPayload(binary)
	m.must(err)
	if got := warningsOf(m.install(payload, Choices{})); !strings.Contains(got, noExtension.Message) {
		t.Errorf("without a built extension, warnings = %s", got)
	}
	m.create("clone/extension/dist/manifest.json", "{}")
	if payload, _ = FindPayload(binary); payload.Extension != m.path("clone/extension/dist") {
		t.Errorf("extension = %q", payload.Extension)
	}
}

func TestChoicesLastUntilUninstall(t *testing.T) {
	m := newMachine(t, "linux")
	id, profile, throwaway := strings.Repeat("ab", 16), m.path("work profile"), m.path("throwaway")
	m.install(m.release("v1"), Choices{
		ExtensionIDs: []string{" chrome-extension://" + strings.ToUpper(id) + "/"},
		UserDataDirs: []string{profile, throwaway},
	})
	m.must(os.RemoveAll(throwaway))

	done := m.install(m.release("v2"), Choices{})
	if len(done.Browsers) != 1 || done.Browsers[0].Manifest != manifestIn(profile) {
		t.Fatalf("the upgrade registered %+v", done.Browsers)
	}
	manifest, err := m.Registered(done.Browsers[0], Choices{})
	m.must(err)
	if len(manifest.AllowedOrigins) != 2 || manifest.AllowedOrigins[1] != "chrome-extension://"+id+"/" {
		t.Errorf("origins = %q", manifest.AllowedOrigins)
	}
	if removed, err := m.Uninstall(); err != nil || !slices.Contains(removed, manifestIn(profile)) {
		t.Errorf("uninstalling removed %q (%v)", removed, err)
	}
}

func TestACustomBrowserOnWindowsNeedsNoFolder(t *testing.T) {
	m := newMachine(t, "windows")
	m.install(m.release("v1"), Choices{UserDataDirs: []string{m.path("not made yet")}})
	if done := m.install(m.release("v2"), Choices{}); len(done.Browsers) != 1 {
		t.Errorf("the upgrade registered %+v", done.Browsers)
	}
}

func TestBadChoicesChangeNothing(t *testing.T) {
	m := newMachine(t, "linux")
	for _, choices := range []Choices{
		{ExtensionIDs: []string{"*"}},
		{ExtensionIDs: []string{strings.Repeat("a", 15) + "z" + strings.Repeat("a", 16)}},
		{UserDataDirs: []string{m.create("a file", "")}},
		{UserDataDirs: []string{""}},
		{UserDataDirs: []string{"~/profile"}},
	} {
		if _, err := m.Install(m.release("v1"), choices); !errors.Is(err, memory.ErrInvalid) || exists(m.Home) {
			t.Errorf("%+v: error = %v, wrote files = %v", choices, err, exists(m.Home))
		}
	}
}

func TestCommandIsOnPathOrTheWayIsGiven(t *testing.T) {
	m := newMachine(t, "linux")
	m.env["SHELL"] = "/bin/zsh"
	m.install(m.release("v1"), Choices{})
	if problem := m.CheckCommand(); problem == nil || !strings.Contains(problem.Fix, `~/.zshrc: export PATH='`+m.Root+`/Zoë d'\''Aragón/.local/bin':"$PATH"`) {
		t.Errorf("off PATH: %+v", problem)
	}
	m.env["PATH"] = m.path("first") + string(os.PathListSeparator) + m.path("~/.local/bin")
	if problem := m.CheckCommand(); problem != nil {
		t.Errorf("on PATH: %+v", problem)
	}
	other := m.create("first/backstory", "")
	if problem := m.CheckCommand(); problem == nil || !strings.Contains(problem.Message, other) {
		t.Errorf("behind another command: %+v", problem)
	}
}

func TestUsersOwnFilesAreLeftAlone(t *testing.T) {
	m := newMachine(t, "linux")
	own := []string{
		m.create("~/.config/chromium/NativeMessagingHosts/other.host.json", "mine"),
		m.create("~/.local/bin/backstory", "mine"),
		m.create("~/.local/share/backstory/library", "mine"),
	}
	if got := warningsOf(m.install(m.release("v1"), Choices{})); !strings.Contains(got, own[1]) {
		t.Errorf("warnings = %s", got)
	}
	_, err := m.Uninstall()
	m.must(err)
	if left := m.files(); !slices.Equal(left, own) {
		t.Errorf("left %q, want %q", left, own)
	}
	m.wantFile(own[1], "mine")
	if removed, err := m.Uninstall(); err != nil || len(removed) != 0 {
		t.Errorf("a second uninstall removed %q (%v)", removed, err)
	}
}
