package installer

import (
	"os"
	"strings"
	"testing"
)

func TestEachBrowserIsRegisteredWhereItLooks(t *testing.T) {
	const support, local = "~/Library/Application Support/", "~/AppData/Local/"
	for _, c := range []struct{ goos, name, sign, place string }{
		{"linux", "Chrome", "~/.config/google-chrome/", "~/.config/google-chrome"},
		{"linux", "Chrome", "bin/google-chrome-stable", "~/.config/google-chrome"},
		{"linux", "Chromium", "bin/chromium", "~/.config/chromium"},
		{"linux", "Brave", "~/.config/BraveSoftware/Brave-Browser/", "~/.config/BraveSoftware/Brave-Browser"},
		{"linux", "Edge", "bin/microsoft-edge", "~/.config/microsoft-edge"},
		{"linux", "Vivaldi", "~/.config/vivaldi/", "~/.config/vivaldi"},
		{macOS, "Chrome", "Applications/Google Chrome.app/", support + "Google/Chrome"},
		{macOS, "Chromium", "~/Applications/Chromium.app/", support + "Chromium"},
		{macOS, "Brave", support + "BraveSoftware/Brave-Browser/Local State", support + "Google/Chrome"},
		{macOS, "Edge", "Applications/Microsoft Edge.app/", support + "Microsoft Edge"},
		{macOS, "Vivaldi", support + "Vivaldi/Local State", support + "Vivaldi"},
		{windows, "Chrome", "Program Files/Google/Chrome/Application/", `Google\Chrome`},
		{windows, "Chromium", local + "Chromium/User Data/", `Chromium`},
		{windows, "Brave", local + "BraveSoftware/Brave-Browser/User Data/", `Google\Chrome`},
		{windows, "Edge", "Program Files (x86)/Microsoft/Edge/Application/", `Microsoft\Edge`},
		{windows, "Vivaldi", local + "Vivaldi/Application/", `Google\Chrome`},
	} {
		t.Run(c.goos+" "+c.name, func(t *testing.T) {
			m := newMachine(t, c.goos)
			m.env["PATH"] = m.path("bin")
			m.env["ProgramFiles"], m.env["ProgramFiles(x86)"] = m.path("Program Files"), m.path("Program Files (x86)")
			m.create("~/", "")
			m.create(c.sign, "")
			before := len(m.files())

			// The second run must not mistake the first one's folders for a browser.
			m.install(m.release("v1"), Choices{})
			done := m.install(m.release("v2"), Choices{})
			if len(done.Browsers) != 1 || done.Browsers[0].Name != c.name {
				t.Fatalf("registered %+v, want only %s", done.Browsers, c.name)
			}
			path := m.path(c.place + "/NativeMessagingHosts/backstory.host.json")
			if c.goos == windows {
				path = m.registry[`Software\`+c.place+`\NativeMessagingHosts\backstory.host`]
			}
			var written struct{ Path string }
			if err := readJSON(path, &written); err != nil || written.Path != m.Binary() {
				t.Errorf("the manifest %q names %q (%v), want %s", path, written.Path, err, m.Binary())
			}
			if _, err := m.Registered(done.Browsers[0], Choices{}); err != nil {
				t.Errorf("after installing: %v", err)
			}

			_, err := m.Uninstall()
			m.must(err)
			if left := m.files(); len(left) != before || len(m.registry) != 0 {
				t.Errorf("uninstalling left %q and %q", left, m.registry)
			}
			if _, err := m.Registered(done.Browsers[0], Choices{}); err == nil || !strings.Contains(err.Error(), "is missing") {
				t.Errorf("after uninstalling: %v", err)
			}
		})
	}
}

func TestVariablesMoveLinuxManifests(t *testing.T) {
	m := newMachine(t, "linux")
	m.env["XDG_CONFIG_HOME"], m.env["CHROME_CONFIG_HOME"] = m.path("xdg"), m.path("chrome")
	m.create("~/.config/vivaldi/", "")
	want := []string{manifestIn(m.create("chrome/chromium/", "")), manifestIn(m.create("xdg/microsoft-edge/", ""))}
	got := m.Browsers(Choices{})
	if len(got) != 2 || got[0].Manifest != want[0] || got[1].Manifest != want[1] {
		t.Errorf("browsers = %+v, want manifests %q", got, want)
	}
}

func TestSandboxedBrowsersAreNamedAndNotRegistered(t *testing.T) {
	m := newMachine(t, "linux")
	m.env["PATH"] = m.path("bin")
	snap, flatpak := m.create("snap/chromium/", ""), m.create("~/.local/share/flatpak/app/com.brave.Browser/", "")
	m.create("bin/chromium-browser", "#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n")
	m.must(os.Symlink(m.create("bin/snap", ""), m.path("bin/chromium")))
	m.create("bin/brave", "#!/bin/sh\nexec flatpak run com.brave.Browser \"$@\"\n")

	done := m.install(m.release("v1"), Choices{})
	if len(done.Browsers) != 0 {
		t.Errorf("registered %+v", done.Browsers)
	}
	for _, want := range []string{"Chromium is installed as a Snap (" + snap, "Brave is installed as a Flatpak (" + flatpak, ".deb"} {
		if !strings.Contains(warningsOf(done), want) {
			t.Errorf("warnings lack %q:\n%s", want, warningsOf(done))
		}
	}
}

func TestNoBrowserIsSaid(t *testing.T) {
	for _, goos := range []string{"linux", macOS, windows} {
		m := newMachine(t, goos)
		if got := warningsOf(m.install(m.release("v1"), Choices{})); !strings.Contains(got, "No browser was found") {
			t.Errorf("%s: warnings = %s", goos, got)
		}
	}
}

func TestOneBlockedBrowserDoesNotStopTheOthers(t *testing.T) {
	m := newMachine(t, "linux")
	m.create("~/.config/chromium/NativeMessagingHosts", "a file in the folder's place")
	m.create("~/.config/vivaldi/", "")
	done := m.install(m.release("v1"), Choices{})
	if len(done.Browsers) != 1 || !strings.Contains(warningsOf(done), "Chromium could not be registered") {
		t.Errorf("registered %+v, with warnings:\n%s", done.Browsers, warningsOf(done))
	}
}
