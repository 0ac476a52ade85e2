package installer

import (
	"path/filepath"
	"slices"

	"backstory/manifests"
)

// Chrome's places, which other browsers read too.
const (
	chromeMacDir = "Google/Chrome"
	chromeKey    = `Google\Chrome`
)

// product says where one browser keeps its files on each operating system.
type product struct {
	name, extensionsPage string

	linuxDir      string // under the configuration folder
	chromeConfig  bool   // CHROME_CONFIG_HOME moves linuxDir
	commands      []string
	snap, flatpak string

	macDir, macApp string // under Application Support; under Applications
	macReadsChrome bool

	windowsDir string // holds "User Data" or "Application"
	windowsKey string // under HKEY_CURRENT_USER\Software
}

var products = []product{
	{
		name: "Chrome", extensionsPage: "chrome://extensions",
		linuxDir: "google-chrome", chromeConfig: true, commands: []string{"google-chrome", "google-chrome-stable"},
		flatpak: "com.google.Chrome",
		macDir:  chromeMacDir, macApp: "Google Chrome.app",
		windowsDir: "Google/Chrome", windowsKey: chromeKey,
	},
	{
		name: "Chromium", extensionsPage: "chrome://extensions",
		linuxDir: "chromium", chromeConfig: true, commands: []string{"chromium", "chromium-browser"},
		snap: "chromium", flatpak: "org.chromium.Chromium",
		macDir: "Chromium", macApp: "Chromium.app",
		windowsDir: "Chromium", windowsKey: "Chromium",
	},
	{
		name: "Brave", extensionsPage: "brave://extensions",
		linuxDir: "BraveSoftware/Brave-Browser", commands: []string{"brave-browser", "brave-browser-stable", "brave"},
		snap: "brave", flatpak: "com.brave.Browser",
		macDir: "BraveSoftware/Brave-Browser", macApp: "Brave Browser.app", macReadsChrome: true,
		windowsDir: "BraveSoftware/Brave-Browser", windowsKey: chromeKey,
	},
	{
		name: "Edge", extensionsPage: "edge://extensions",
		linuxDir: "microsoft-edge", commands: []string{"microsoft-edge", "microsoft-edge-stable"},
		flatpak: "com.microsoft.Edge",
		macDir:  "Microsoft Edge", macApp: "Microsoft Edge.app",
		windowsDir: "Microsoft/Edge", windowsKey: `Microsoft\Edge`,
	},
	{
		name: "Vivaldi", extensionsPage: "vivaldi://extensions",
		linuxDir: "vivaldi", commands: []string{"vivaldi", "vivaldi-stable"},
		snap: "vivaldi", flatpak: "com.vivaldi.Vivaldi",
		macDir: "Vivaldi", macApp: "Vivaldi.app",
		windowsDir: "Vivaldi", windowsKey: chromeKey,
	},
}

// Browser is a browser that can start the host, and where it looks for it.
type Browser struct {
	Name           string `json:"name"`
	ExtensionsPage string `json:"extensionsPage"`
	Manifest       string `json:"manifest"`
	// RegistryKey, under HKEY_CURRENT_USER, names Manifest on Windows.
	RegistryKey string `json:"registryKey,omitempty"`
}

// Browsers lists the browsers on this system that can start a host, and then
// one for each custom data folder in choices.
func (s System) Browsers(choices Choices) []Browser {
	var found []Browser
	for _, p := range products {
		if s.has(p) {
			found = append(found, s.browser(p))
		}
	}
	for _, dir := range choices.UserDataDirs {
		found = append(found, s.customBrowser(dir))
	}
	return found
}

func (s System) browser(p product) Browser {
	browser := Browser{Name: p.name, ExtensionsPage: p.extensionsPage}
	switch {
	case s.OS == windows:
		browser.Manifest, browser.RegistryKey = s.windowsRegistration(p.windowsKey)
	case s.OS == macOS && p.macReadsChrome:
		browser.Manifest = manifestIn(filepath.Join(s.applicationSupport(), chromeMacDir))
	case s.OS == macOS:
		browser.Manifest = manifestIn(filepath.Join(s.applicationSupport(), p.macDir))
	default:
		browser.Manifest = manifestIn(s.linuxDataDir(p))
	}
	return browser
}

// customBrowser is any browser started with --user-data-dir. On Windows the
// folder plays no part, and such browsers fall back on Chrome's key.
func (s System) customBrowser(dir string) Browser {
	browser := Browser{Name: "Custom browser", ExtensionsPage: "chrome://extensions", Manifest: manifestIn(dir)}
	if s.OS == windows {
		browser.Manifest, browser.RegistryKey = s.windowsRegistration(chromeKey)
	}
	return browser
}

func (s System) windowsRegistration(vendorKey string) (manifest, key string) {
	return filepath.Join(s.ProgramDir(), manifests.FileName), `Software\` + vendorKey + `\NativeMessagingHosts\` + manifests.HostName
}

func manifestIn(dataDir string) string {
	return filepath.Join(dataDir, "NativeMessagingHosts", manifests.FileName)
}

func (s System) linuxDataDir(p product) string {
	if dir := s.Getenv("CHROME_CONFIG_HOME"); p.chromeConfig && filepath.IsAbs(dir) {
		return filepath.Join(dir, p.linuxDir)
	}
	return filepath.Join(s.configHome(), p.linuxDir)
}

// has looks for the browser's data, and for its program in case it never ran.
func (s System) has(p product) bool {
	switch s.OS {
	case windows:
		return exists(filepath.Join(s.localAppData(), p.windowsDir, "User Data")) ||
			slices.ContainsFunc([]string{s.localAppData(), s.Getenv("ProgramFiles"), s.Getenv("ProgramFiles(x86)")},
				func(dir string) bool { return dir != "" && exists(filepath.Join(dir, p.windowsDir, "Application")) })
	case macOS:
		// The folder alone proves nothing: registering Brave creates Chrome's.
		return exists(filepath.Join(s.applicationSupport(), p.macDir, "Local State")) ||
			exists(filepath.Join(s.Root, "Applications", p.macApp)) ||
			exists(filepath.Join(s.Home, "Applications", p.macApp))
	default:
		return exists(s.linuxDataDir(p)) || slices.ContainsFunc(p.commands, func(name string) bool {
			path := s.lookPath(name)
			return path != "" && !startsSandbox(path)
		})
	}
}

// NoBrowser is the problem of a system without any browser that we know.
var NoBrowser = Problem{
	Message: "No browser was found. Backstory works with Chrome, Chromium, Brave, Edge and Vivaldi.",
	Fix:     "Install one, then run `backstory install`. For one that keeps its data elsewhere, add `--user-data-dir FOLDER`.",
}
