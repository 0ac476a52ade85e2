// Package capture owns the rules by which automatic capture leaves a page
// alone, as far as its address tells. The extension adds what only the browser
// knows: private windows, temporary chats, and password or card fields.
package capture

import (
	_ "embed"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"backstory/internal/memory"
)

const (
	maxBlockedSites = 3000
	maxSiteBytes    = 253
)

//go:embed blocked.txt
var shipped string

// Defaults returns the settings of a new library: capture is off.
func Defaults() memory.CaptureSettings {
	var sites []string
	for line := range strings.Lines(shipped) {
		if !strings.HasPrefix(line, "#") {
			sites = append(sites, strings.Fields(line)...)
		}
	}
	return memory.CaptureSettings{BlockedSites: sites}
}

func outsideSite(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("*_.:-", r)
}

// CleanSites reduces each entry, which may be a pasted address, to its site.
func CleanSites(entries []string) ([]string, error) {
	if len(entries) > maxBlockedSites {
		return nil, memory.Errorf(memory.ErrTooLarge, "up to %d sites can be blocked, not %d", maxBlockedSites, len(entries))
	}
	sites := []string{}
	for _, entry := range entries {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		if !strings.Contains(entry, "://") {
			entry = "https://" + entry
		}
		site := strings.TrimPrefix(memory.SiteOf(entry), "*.")
		if site == "" || len(site) > maxSiteBytes || strings.ContainsFunc(site, outsideSite) {
			return nil, memory.Errorf(memory.ErrInvalid, "%.80q is not a site: write it like example.com", strings.TrimPrefix(entry, "https://"))
		}
		if !slices.Contains(sites, site) {
			sites = append(sites, site)
		}
	}
	return sites, nil
}

// Skip returns why automatic capture leaves an address alone, or nil. It never
// quotes more of the address than its site. The rules on the address come before
// the switch and the pause, since the active document obeys those alone.
func Skip(settings memory.CaptureSettings, address string, now time.Time) *memory.Skip {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return &memory.Skip{Rule: memory.SkipNotWeb, Reason: "Only web pages are captured automatically."}
	}
	site := memory.SiteOf(address)
	if slices.ContainsFunc(settings.BlockedSites, func(pattern string) bool { return covers(pattern, site) }) {
		return &memory.Skip{Rule: memory.SkipBlocked, Reason: fmt.Sprintf("%s is on your list of sites never to capture.", site)}
	}
	if signingIn(parsed) {
		return &memory.Skip{Rule: memory.SkipSignIn, Reason: "This address looks like part of signing in."}
	}
	if !settings.Automatic {
		return &memory.Skip{Rule: memory.SkipOff, Reason: "Automatic capture is off."}
	}
	if now.Before(settings.PausedUntil) {
		return &memory.Skip{Rule: memory.SkipPaused, Reason: "Automatic capture is paused."}
	}
	return nil
}

func covers(pattern, site string) bool {
	for more := true; more; _, site, more = strings.Cut(site, ".") {
		if matched, _ := path.Match(pattern, site); matched {
			return true
		}
	}
	return false
}
