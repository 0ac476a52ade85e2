package memory

import (
	"slices"
	"time"
)

// Conversation names one chat on one site.
type Conversation struct {
	Site           string `json:"site,omitempty"`
	ConversationID string `json:"conversationId,omitempty"`
}

// MCPSite is the site that desktop assistants and coding agents count as.
const MCPSite = "mcp"

// SiteMode says what Backstory does on a site.
type SiteMode string

// The modes. The empty mode is Suggest.
const (
	Off       SiteMode = "off"
	Suggest   SiteMode = "suggest"
	Automatic SiteMode = "automatic"
)

// Values lists the modes.
func (SiteMode) Values() []SiteMode { return []SiteMode{Off, Suggest, Automatic} }

// SiteRule is what the user allows one site.
type SiteRule struct {
	Mode SiteMode `json:"mode,omitempty"`
	// BlockedCollections keeps a gem from the site if it is in any of them.
	BlockedCollections []string `json:"blockedCollections,omitempty"`
}

// Allows reports whether the site may get a gem.
func (r SiteRule) Allows(gem *Gem) bool {
	return r.Mode != Off && !slices.ContainsFunc(r.BlockedCollections, func(name string) bool { return ContainsFold(gem.Collections, name) })
}

// Attachment is a piece in a bundle, preset or receipt, with what its source is called now.
type Attachment struct {
	ID string `json:"id"`
	Piece
	Title  string `json:"title"`
	URL    string `json:"url"`
	Tokens int    `json:"tokens"`
	// Gone says that the source, or this part of it, no longer exists.
	Gone bool `json:"gone,omitempty"`
}

// Preset is a named, saved bundle.
type Preset struct {
	Name        string       `json:"name"`
	Attachments []Attachment `json:"attachments"`
}

// Mention is a source that an @ could stand for.
type Mention struct {
	Source Source `json:"source"`
	// Text is what to type for it.
	Text string `json:"text"`
}

// Receipt is the record of what one message told one site.
type Receipt struct {
	ID string `json:"id"`
	Conversation
	// MessageKey is the caller's way to find the message again.
	MessageKey string       `json:"messageKey,omitempty"`
	SentAt     time.Time    `json:"sentAt"`
	Gems       []ToldGem    `json:"gems"`
	Contexts   []Attachment `json:"contexts"`
	Tokens     int          `json:"tokens"`
}

// ToldGem is a gem in a receipt.
type ToldGem struct {
	ID string `json:"id"`
	// Value is the gem's text now, and empty if it is Gone.
	Value  string `json:"value"`
	Edited bool   `json:"edited,omitempty"`
	Gone   bool   `json:"gone,omitempty"`
}

// Usage says how one gem or source has fared in messages.
type Usage struct {
	ID string `json:"id"`
	// IsSource tells a source from a gem.
	IsSource bool      `json:"isSource,omitempty"`
	Title    string    `json:"title"`
	Sent     int       `json:"sent"`
	Removed  int       `json:"removed"`
	LastSent time.Time `json:"lastSent,omitzero"`
}

// Proposal is a fact that waits in the inbox. It is no gem until the user accepts it.
type Proposal struct {
	ID    string `json:"id"`
	Value string `json:"value"`
	// Site is where it was said, or the program that proposed it.
	Site       string    `json:"site"`
	ProposedAt time.Time `json:"proposedAt"`
}
