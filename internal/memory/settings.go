package memory

import (
	"strings"
	"time"
)

// Settings are the user's choices, kept in the library. An update names only
// the fields that change.
type Settings struct {
	// Model is the embedding model's id.
	Model string `json:"model,omitempty"`
	// ModelFolder, if set, holds the model's files in place of the download.
	ModelFolder string          `json:"modelFolder,omitempty"`
	Capture     CaptureSettings `json:"capture"`
	LLM         LLMSettings     `json:"llm"`

	// TokenLimit bounds a message's contexts and gems.
	TokenLimit int `json:"tokenLimit"`
	// ActiveDocument adds the tab or PDF last viewed to each message.
	ActiveDocument bool `json:"activeDocument"`
	// ProposeGems offers to keep what the user says about themselves.
	ProposeGems bool      `json:"proposeGems"`
	Retention   Retention `json:"retention"`
	// Sites holds the rules that differ from the default. An update replaces the
	// whole rule of each site that it names.
	Sites map[string]SiteRule `json:"sites"`
}

// RuleFor returns the rule of a site, or else of the nearest domain above it.
func (s Settings) RuleFor(site string) SiteRule {
	site = SiteOf(site)
	for more := site != ""; more; _, site, more = strings.Cut(site, ".") {
		if rule, ok := s.Sites[site]; ok {
			return rule
		}
	}
	return SiteRule{}
}

// CaptureSettings govern automatic capture. A save by hand ignores them.
type CaptureSettings struct {
	Automatic bool `json:"automatic"`
	// BlockedSites are never captured, nor are their subdomains. "*" stands for
	// any text, as in "mail.*".
	BlockedSites []string `json:"blockedSites"`
	// PausedUntil is when a pause ends; any time in the past lifts it.
	PausedUntil time.Time `json:"pausedUntil,omitzero"`
}

// SkipRule names a rule of automatic capture.
type SkipRule string

// The rules that the host applies.
const (
	SkipOff     SkipRule = "off"
	SkipPaused  SkipRule = "paused"
	SkipNotWeb  SkipRule = "notWeb"
	SkipBlocked SkipRule = "blocked"
	SkipSignIn  SkipRule = "signIn"
)

// Values lists the rules.
func (SkipRule) Values() []SkipRule {
	return []SkipRule{SkipOff, SkipPaused, SkipNotWeb, SkipBlocked, SkipSignIn}
}

// Skip says why automatic capture leaves a page alone.
type Skip struct {
	Rule   SkipRule `json:"rule"`
	Reason string   `json:"reason"`
}
