package doctor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"backstory/installer"
	"backstory/internal/embed"
	"backstory/manifests"
)

func (d Doctor) program() Check {
	binary := d.System.Binary()
	if err := d.System.CheckProgram(binary); err != nil {
		return Check{
			Status: Failed, Detail: fmt.Sprintf("The installed program %s %v.", binary, err), Fix: installer.InstallAgain,
			repair: func() error { return d.restoreAndRestart(d.Payload) },
		}
	}
	return Check{Status: OK, Detail: binary}
}

func (d Doctor) extension() Check {
	if d.System.HasExtension() {
		return Check{Status: OK, Detail: d.System.ExtensionDir()}
	}
	if ids := d.System.SavedChoices().ExtensionIDs; len(ids) > 0 {
		return Check{Status: OK, Detail: "installed separately, as " + ids[0]}
	}
	check := Check{Status: Failed, Detail: fmt.Sprintf("There is no extension in %s.", d.System.ExtensionDir()), Fix: installer.InstallAgain}
	if d.Payload.Extension != "" {
		check.repair = func() error { return d.System.Restore(installer.Payload{Extension: d.Payload.Extension}) }
	}
	return check
}

// runtime checks the copy that the installed program would load: the one beside
// it, or else the one in the cache.
func (d Doctor) runtime(pinned embed.File) Check {
	cached, err := embed.RuntimeCachePath()
	if err != nil {
		return Check{Status: Failed, Detail: sentence(err.Error()), Fix: "Set BACKSTORY_CACHE to a folder."}
	}
	path, fault := filepath.Join(d.System.ProgramDir(), filepath.Base(cached)), "is damaged, or is another version"
	if _, err := os.Stat(path); err != nil {
		fault = "is missing"
		if pinned.Matches(cached) {
			path = cached
		}
	}
	if pinned.Matches(path) {
		return Check{Status: OK, Detail: "ONNX Runtime " + embed.RuntimeVersion + ", " + path}
	}
	check := Check{
		Status: Failed, Fix: installer.InstallAgain,
		Detail: fmt.Sprintf("ONNX Runtime %s at %s %s, so search uses keywords alone.", embed.RuntimeVersion, path, fault),
	}
	if pinned.Matches(d.Payload.Runtime) {
		check.repair = func() error { return d.restoreAndRestart(installer.Payload{Runtime: d.Payload.Runtime}) }
	}
	return check
}

func (d Doctor) restoreAndRestart(payload installer.Payload) error {
	if err := d.System.Restore(payload); err != nil {
		return err
	}
	return d.stopDaemon()
}

func (d Doctor) command() Check {
	if d.System.LinkIsMissing() {
		return Check{
			Status: Warning, Detail: "The link that makes backstory a command is missing or broken.",
			Fix: installer.InstallAgain, repair: d.System.Link,
		}
	}
	if problem := d.System.CheckCommand(); problem != nil {
		return fromProblem(Warning, *problem)
	}
	return Check{Status: OK, Detail: "backstory is on your PATH"}
}

func (d Doctor) browser(browser installer.Browser, choices installer.Choices) Check {
	repair := func() error { return d.System.Register(browser, choices) }
	fix := fmt.Sprintf("Make sure that you can write to %s, then run `backstory install`.", filepath.Dir(browser.Manifest))
	manifest, err := d.System.Registered(browser, choices)
	switch {
	case err != nil:
		return Check{Status: Failed, Detail: sentence(err.Error()), Fix: fix, repair: repair}
	case manifest.Path != d.System.Binary():
		return Check{
			Status: Warning, Fix: fix, repair: repair,
			Detail: fmt.Sprintf("The manifest %s names %s, a copy that upgrades will not reach.", browser.Manifest, manifest.Path),
		}
	}
	return Check{Status: OK, Detail: browser.Manifest}
}

// hosts lists each program that a browser would start. If there is none, it
// gives the best stand-in, so that the library is examined all the same.
func (d Doctor) hosts(browsers []installer.Browser, choices installer.Choices) []manifests.Manifest {
	var found []manifests.Manifest
	for _, browser := range browsers {
		manifest, err := d.System.Registered(browser, choices)
		if err == nil && !slices.ContainsFunc(found, func(m manifests.Manifest) bool { return m.Path == manifest.Path }) {
			found = append(found, manifest)
		}
	}
	if len(found) > 0 {
		return found
	}
	binary := d.System.Binary()
	if d.System.CheckProgram(binary) != nil {
		binary = d.Payload.Binary
	}
	return []manifests.Manifest{manifests.New(binary, nil)}
}
