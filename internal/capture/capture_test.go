package capture

import (
	"slices"
	"strings"
	"testing"
	"time"

	"backstory/internal/memory"
)

func TestSkip(t *testing.T) {
	settings := Defaults()
	settings.Automatic = true
	settings.BlockedSites = append(settings.BlockedSites, "example.net")
	for address, want := range map[string]memory.SkipRule{
		"https://www.example.net/a":                     memory.SkipBlocked,
		"https://deep.sub.EXAMPLE.net.:8443/a":          memory.SkipBlocked,
		"https://mail.google.com/mail/u/0":              memory.SkipBlocked,
		"https://online.lloydsbank.co.uk/":              memory.SkipBlocked,
		"https://mychart.clinic.org/":                   memory.SkipBlocked,
		"https://app.test/callback?code=abc123":         memory.SkipSignIn,
		"https://app.test/done?code=abc123&state=x":     memory.SkipSignIn,
		"https://app.test/#access_token=abc123":         memory.SkipSignIn,
		"https://app.test/users/sign_in":                memory.SkipSignIn,
		"file:///home/me/a.html":                        memory.SkipNotWeb,
		"https://notexample.net/":                       "",
		"https://docs.test/guides/oauth/overview":       "",
		"https://docs.test/glossary/callback":           "",
		"https://weather.test/airports/find?code=LHR":   "",
		"https://example.net.other.test/login-patterns": "",
	} {
		var got memory.SkipRule
		if skip := Skip(settings, address, time.Now()); skip != nil {
			got = skip.Rule
			if strings.Contains(skip.Reason, "abc123") {
				t.Errorf("the reason quotes a token: %s", skip.Reason)
			}
		}
		if got != want {
			t.Errorf("%s: %q, want %q", address, got, want)
		}
	}
}

func TestOffByDefaultAndPausable(t *testing.T) {
	settings, now := Defaults(), time.Now()
	if skip := Skip(settings, "https://a.test/", now); skip == nil || skip.Rule != memory.SkipOff {
		t.Errorf("a new library: %v", skip)
	}
	if skip := Skip(settings, "https://mail.a.test/", now); skip == nil || skip.Rule != memory.SkipBlocked {
		t.Errorf("a blocked site while capture is off: %v", skip)
	}
	settings.Automatic, settings.PausedUntil = true, now.Add(time.Hour)
	if skip := Skip(settings, "https://a.test/", now); skip == nil || skip.Rule != memory.SkipPaused {
		t.Errorf("during a pause: %v", skip)
	}
	if skip := Skip(settings, "https://a.test/", now.Add(2*time.Hour)); skip != nil {
		t.Errorf("after a pause: %v", skip)
	}
}

func TestCleanSites(t *testing.T) {
	got, err := CleanSites([]string{" https://WWW.Example.com/a?b ", "example.com", "", "*.b.test", "mail.*", "c.test/path", "Bücher.test"})
	if want := []string{"example.com", "b.test", "mail.*", "c.test", "xn--bcher-kva.test"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if shipped, err := CleanSites(Defaults().BlockedSites); err != nil || !slices.Equal(shipped, Defaults().BlockedSites) {
		t.Errorf("the shipped list is not clean: %v", err)
	}
	if _, err := CleanSites([]string{"my bank"}); err == nil || !strings.Contains(err.Error(), "my bank") {
		t.Errorf("got %v", err)
	}
}
