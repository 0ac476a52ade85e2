package memory

import (
	"crypto/sha256"
	"fmt"
	"time"
)

// ContextType says which piece of a source a context is.
type ContextType string

// The types of context.
const (
	FullDocument  ContextType = "fullDocument"
	PageRange     ContextType = "pageRange"
	TextSelection ContextType = "textSelection"
	SemanticChunk ContextType = "semanticChunk"
	Reference     ContextType = "reference"
)

// Values lists the types of context.
func (ContextType) Values() []ContextType {
	return []ContextType{FullDocument, PageRange, TextSelection, SemanticChunk, Reference}
}

// Origin says how a context came into a message.
type Origin string

// The origins, in the order in which a message is built.
const (
	FromMention Origin = "mention"
	FromBundle  Origin = "bundle"
	FromActive  Origin = "activeDocument"
)

// Values lists the origins.
func (Origin) Values() []Origin { return []Origin{FromMention, FromBundle, FromActive} }

// Piece points at a part of a source. Bundles, presets and receipts hold only
// pieces and never text, so deleting a source leaves none of it behind.
type Piece struct {
	ContextID string      `json:"contextId"`
	Type      ContextType `json:"type"`
	// Pages, ChunkID or SelectionID goes with the type that needs it.
	Pages       []int  `json:"pages,omitempty"`
	ChunkID     string `json:"chunkId,omitempty"`
	SelectionID string `json:"selectionId,omitempty"`
}

// ID is the id of the piece's context, and the same wherever it is attached.
func (p Piece) ID() string {
	return Checksum(fmt.Sprint(p.ContextID, "|", p.Type, "|", p.Pages, "|", p.ChunkID, "|", p.SelectionID))[:16]
}

// Checksum is a text's SHA-256, in hexadecimal.
func Checksum(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// Context is a piece of a source as it goes into a message.
type Context struct {
	ID string `json:"id"`
	Piece
	Title       string          `json:"title"`
	URL         string          `json:"url"`
	Origin      Origin          `json:"origin"`
	Content     string          `json:"content"`
	ExtractedAt time.Time       `json:"extractedAt"`
	Metadata    ContextMetadata `json:"metadata"`
}

// ContextMetadata is a context's provenance.
type ContextMetadata struct {
	// Pages are the PDF pages that the content is from.
	Pages []int `json:"pages,omitempty"`
	// SelectionBounds is a selection's place in its page.
	SelectionBounds *Range `json:"selectionBounds,omitempty"`
	// CharacterRange spans the content in the source's text.
	CharacterRange   Range  `json:"characterRange"`
	ExtractionMethod string `json:"extractionMethod"`
	TokenCount       int    `json:"tokenCount"`
	// Checksum is the SHA-256 of the content, and SourceChecksum that of the source's text.
	Checksum       string `json:"checksum"`
	SourceChecksum string `json:"sourceChecksum"`
	// ReducedFrom is the piece's whole size in tokens, if only its best passages fit.
	ReducedFrom int `json:"reducedFrom,omitempty"`
}

// NoticeKind says what happened to a part of a message.
type NoticeKind string

// The kinds of notice.
const (
	Reduced          NoticeKind = "reduced"
	LeftOut          NoticeKind = "leftOut"
	Gone             NoticeKind = "gone"
	UnknownMention   NoticeKind = "unknownMention"
	AmbiguousMention NoticeKind = "ambiguousMention"
)

// Values lists the kinds of notice.
func (NoticeKind) Values() []NoticeKind {
	return []NoticeKind{Reduced, LeftOut, Gone, UnknownMention, AmbiguousMention}
}

// Notice tells the user of anything that was cut or could not be added.
type Notice struct {
	Kind NoticeKind `json:"kind"`
	// ID is the context concerned, if any.
	ID      string `json:"id,omitempty"`
	Message string `json:"message"`
}

// Message is a draft with all that Backstory adds to it.
type Message struct {
	Prompt   string      `json:"prompt"`
	Gems     []ChosenGem `json:"gems"`
	Contexts []Context   `json:"contexts"`
	Trace    Trace       `json:"trace"`
	Notices  []Notice    `json:"notices"`
	// Told holds what fits but was sent in this conversation before. Its
	// contexts have no content.
	Told Told `json:"told"`
	// Tokens estimates what was added, against TokenLimit.
	Tokens     int `json:"tokens"`
	TokenLimit int `json:"tokenLimit"`
	// Mode is the site's rule.
	Mode SiteMode `json:"mode"`
}

// Told is what a conversation need not hear again.
type Told struct {
	Gems     []ChosenGem `json:"gems"`
	Contexts []Context   `json:"contexts"`
}
