// Package doctor owns the diagnosis of an installation. It follows a browser's
// way to the library, says what breaks and how to mend it, and makes the
// repairs that cannot lose anything.
package doctor

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"backstory/installer"
	"backstory/internal/client"
	"backstory/internal/embed"
	"backstory/internal/platform"
)

// Status grades a check.
type Status string

// A warning leaves Backstory working; a failure takes some of it away.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Failed  Status = "failed"
)

// Check is one finding.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	// Fix says what the user can do, unless Status is OK.
	Fix string `json:"fix,omitempty"`
	// Repaired holds the Detail from before a repair that worked.
	Repaired string `json:"repaired,omitempty"`

	repair func() error
}

// Report holds every finding, in the order in which one depends on another.
type Report struct {
	// Healthy says that no check failed.
	Healthy bool    `json:"healthy"`
	Checks  []Check `json:"checks"`
}

// Doctor examines one user's installation and library.
type Doctor struct {
	System installer.System
	// Payload is the running program, from which missing files are restored.
	Payload installer.Payload
	Home    platform.Home
	// FetchModel is embed.Fetch, with whatever shows its progress.
	FetchModel func(context.Context, embed.Spec) error
	// Repair turns on the repairs.
	Repair bool
}

// Run makes every check. It starts the daemon, as a browser would.
func (d Doctor) Run(ctx context.Context) Report {
	var checks []Check
	run := func(name string, check func() Check) {
		found := d.settle(check)
		found.Name = name
		checks = append(checks, found)
	}

	run("Program", d.program)
	run("Extension", d.extension)
	if pinned, ok := embed.RuntimeFile(); ok {
		run("Runtime", func() Check { return d.runtime(pinned) })
	}
	run("Command", d.command)

	choices := d.System.SavedChoices()
	browsers, sandboxed := d.System.Browsers(choices), d.System.SandboxedBrowsers()
	for _, browser := range browsers {
		run(browser.Name, func() Check { return d.browser(browser, choices) })
	}
	for _, browser := range sandboxed {
		status := Warning
		if len(browsers) == 0 {
			status = Failed
		}
		run(browser.Name+" ("+browser.Packaging+")", func() Check { return fromProblem(status, browser.Problem()) })
	}
	if len(browsers)+len(sandboxed) == 0 {
		run("Browser", func() Check { return fromProblem(Failed, installer.NoBrowser) })
	}

	run("Disk", d.disk)
	var answer *hostAnswer
	for _, manifest := range d.hosts(browsers, choices) {
		run("Round trip", func() Check {
			check, got := roundTrip(ctx, manifest)
			if got != nil {
				answer = got
			}
			return check
		})
	}
	if answer != nil {
		run("Library", func() Check { return d.library(answer) })
	}
	if answer != nil && answer.Success {
		run("Model", func() Check { return d.model(ctx, answer.manifest) })
	}

	report := Report{Healthy: true, Checks: checks}
	for _, check := range checks {
		report.Healthy = report.Healthy && check.Status != Failed
	}
	return report
}

// settle makes a check, and trusts a repair only if the check then passes.
func (d Doctor) settle(check func() Check) Check {
	before := check()
	if before.repair == nil {
		return before
	}
	if !d.Repair {
		before.Fix = "Run `backstory doctor --fix`."
		return before
	}
	if err := before.repair(); err != nil {
		before.Detail += " The repair failed: " + sentence(err.Error())
		return before
	}
	after := check()
	if after.Status == OK {
		after.Repaired = before.Detail
	}
	return after
}

// stopDaemon lets the next daemon see a repair.
func (d Doctor) stopDaemon() error {
	_, err := client.Stop(d.Home)
	return err
}

func fromProblem(status Status, problem installer.Problem) Check {
	return Check{Status: status, Detail: problem.Message, Fix: problem.Fix}
}

// sentence turns an error's text into one.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}
