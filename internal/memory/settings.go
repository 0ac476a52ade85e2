package memory

import "time"

// Settings are the user's choices, kept in the library. An update names only
// the fields that change.
type Settings struct {
	// Model is the embedding model's id.
	Model string `json:"model,omitempty"`
	// ModelFolder, if set, holds the model's files in place of the download.
	ModelFolder string          `json:"modelFolder,omitempty"`
	Capture     CaptureSettings `json:"capture"`
	LLM         LLMSettings     `json:"llm"`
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
