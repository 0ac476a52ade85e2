package installer

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Problem is something that the user has to put right, and how.
type Problem struct {
	Message string `json:"message"`
	Fix     string `json:"fix"`
}

// Installation describes what Install did.
type Installation struct {
	Binary string `json:"binary"`
	// Extension is empty if there was no built extension to install.
	Extension string `json:"extension,omitempty"`
	// Upgraded says that an earlier copy was there.
	Upgraded bool `json:"upgraded"`
	// Browsers are those now registered.
	Browsers []Browser `json:"browsers"`
	Warnings []Problem `json:"warnings"`
}

// InstallAgain is the fix when a part of the program is missing.
const InstallAgain = "Run the install script in the release archive, or `make install` in a checkout."

var noExtension = Problem{Message: "The extension is not installed.", Fix: InstallAgain}

// Install copies the payload into ProgramDir and registers it with every
// browser found, adding choices to those of earlier installs. It fails only if
// the program cannot be put in place; anything less is a warning. The caller
// stops the older daemon afterwards, when only the new one can take its place.
func (s System) Install(payload Payload, choices Choices) (Installation, error) {
	choices, err := s.SavedChoices().with(choices)
	if err != nil {
		return Installation{}, err
	}
	done := Installation{Binary: s.Binary(), Upgraded: exists(s.Binary()), Browsers: []Browser{}, Warnings: []Problem{}}
	if err := s.installProgram(payload, choices); err != nil {
		return Installation{}, err
	}
	if s.HasExtension() {
		done.Extension = s.ExtensionDir()
	} else if len(choices.ExtensionIDs) == 0 {
		done.Warnings = append(done.Warnings, noExtension)
	}

	browsers, sandboxed := s.Browsers(choices), s.SandboxedBrowsers()
	for _, browser := range browsers {
		if err := s.Register(browser, choices); err != nil {
			done.Warnings = append(done.Warnings, Problem{
				Message: fmt.Sprintf("%s could not be registered: %v.", browser.Name, err),
				Fix:     "Make sure that you can write there, then run `backstory install`.",
			})
			continue
		}
		done.Browsers = append(done.Browsers, browser)
	}
	for _, browser := range sandboxed {
		done.Warnings = append(done.Warnings, browser.Problem())
	}
	if len(browsers)+len(sandboxed) == 0 {
		done.Warnings = append(done.Warnings, NoBrowser)
	}

	if err := s.Link(); err != nil {
		done.Warnings = append(done.Warnings, Problem{
			Message: fmt.Sprintf("The backstory command could not be linked: %v.", err),
			Fix:     s.pathAdvice(s.ProgramDir()),
		})
	} else if problem := s.CheckCommand(); problem != nil {
		done.Warnings = append(done.Warnings, *problem)
	}
	return done, nil
}

// Restore puts back the parts that payload names, and registers nothing.
func (s System) Restore(payload Payload) error { return s.installProgram(payload, s.SavedChoices()) }

func (s System) installProgram(payload Payload, choices Choices) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("install into %s: %w", s.ProgramDir(), err)
		}
	}()
	if err := os.MkdirAll(s.ProgramDir(), 0o755); err != nil {
		return err
	}
	// A second install would clear away this one's staging folder.
	lock := flock.New(filepath.Join(s.ProgramDir(), ".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if err := s.place(payload); err != nil {
		return err
	}
	return writeJSON(s.choicesFile(), choices)
}
