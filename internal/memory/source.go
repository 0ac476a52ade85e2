package memory

import (
	"crypto/sha256"
	"encoding/base32"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/idna"
)

// SourceKind says where a source's text came from.
type SourceKind string

// The kinds of source. A KindSelection has only what the user selected in a
// page, and becomes a page or PDF once that is saved whole.
const (
	KindPage         SourceKind = "page"
	KindPDF          SourceKind = "pdf"
	KindFile         SourceKind = "file"
	KindConversation SourceKind = "conversation"
	KindSelection    SourceKind = "selection"
	KindBookmark     SourceKind = "bookmark"
)

// Values lists the kinds of source.
func (SourceKind) Values() []SourceKind {
	return []SourceKind{KindPage, KindPDF, KindFile, KindConversation, KindSelection, KindBookmark}
}

// Source is the one parent record of a page, PDF, file or saved conversation.
type Source struct {
	ContextID   string     `json:"contextId"`
	URL         string     `json:"url"`
	Title       string     `json:"title"`
	Description string     `json:"description"`
	Summary     string     `json:"summary"`
	Category    string     `json:"category"`
	Kind        SourceKind `json:"kind"`
	// Site is the address's host without "www.", and empty for a file.
	Site   string `json:"site"`
	Chunks int    `json:"chunks"`
	Pages  int    `json:"pages,omitempty"`
	// Tokens is the estimate for the whole text.
	Tokens int `json:"tokens"`
	// Method says how the text was extracted.
	Method string `json:"method"`
	// Checksum is the SHA-256 of the text.
	Checksum string `json:"checksum"`
	// SavedAt is when this text was saved.
	SavedAt time.Time `json:"savedAt"`
	// Automatic marks a page that the user never saved by hand.
	Automatic bool `json:"automatic,omitempty"`
	// Cached marks a document that is attached to a chat but not in the library.
	Cached bool `json:"cached,omitempty"`
}

// IndexedSource is a source with how far its embedding has come. It is found
// by keyword regardless.
type IndexedSource struct {
	Source
	Embedded int `json:"embedded"`
	// Failure says why embedding was given up.
	Failure string `json:"failure,omitempty"`
}

// Range is a span of text, counted in characters (code points) from 0, with End excluded.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Quote is text that the user selected, with the words around it that tell it
// from a repeat.
type Quote struct {
	Text   string `json:"text"`
	Prefix string `json:"prefix,omitempty"`
	Suffix string `json:"suffix,omitempty"`
}

// Selection is a saved quote and its place.
type Selection struct {
	ID string `json:"id"`
	Quote
	// Bounds is its place in the page's text, if it was found there.
	Bounds  *Range    `json:"bounds,omitempty"`
	Page    int       `json:"page,omitempty"`
	SavedAt time.Time `json:"savedAt"`
}

// Passage is a chunk that matched a search.
type Passage struct {
	ChunkID string  `json:"chunkId"`
	Text    string  `json:"text"`
	Score   float64 `json:"score"`
	// Range is its place in the source's text.
	Range Range `json:"range"`
	Page  int   `json:"page,omitempty"`
	// Highlights are the places in Text that match the query's words.
	Highlights []Range `json:"highlights"`
}

// FoundSource is a source that matched a search, scored by its best passages.
type FoundSource struct {
	Source
	Score   float64   `json:"score"`
	Matches []Passage `json:"matches"`
}

// SourceFilters selects sources: any value within a field, and every field given.
type SourceFilters struct {
	// Sites include their subdomains.
	Sites      []string     `json:"sites,omitempty"`
	Categories []string     `json:"categories,omitempty"`
	Kinds      []SourceKind `json:"kinds,omitempty"`
	ContextIDs []string     `json:"contextIds,omitempty"`
	DateRange  DateRange    `json:"dateRange,omitzero"`
}

// Check refuses filters that no source could ever match.
func (f SourceFilters) Check() error {
	for _, kind := range f.Kinds {
		if err := CheckEnum("filters.kinds", kind); err != nil {
			return err
		}
	}
	return f.DateRange.Check()
}

// IsZero reports whether no field is given.
func (f SourceFilters) IsZero() bool {
	return len(f.Sites)+len(f.Categories)+len(f.Kinds)+len(f.ContextIDs) == 0 && f.DateRange == DateRange{}
}

// Match reports whether the source passes. A cached document does only by its id.
func (f SourceFilters) Match(source *Source) bool {
	return (len(f.Sites) == 0 || slices.ContainsFunc(f.Sites, func(site string) bool { return UnderSite(source.Site, site) })) &&
		(len(f.Categories) == 0 || ContainsFold(f.Categories, source.Category)) &&
		(len(f.Kinds) == 0 || slices.Contains(f.Kinds, source.Kind)) &&
		(len(f.ContextIDs) == 0 && !source.Cached || slices.Contains(f.ContextIDs, source.ContextID)) &&
		f.DateRange.Contains(source.SavedAt)
}

// ContextID is the id of the source with a page identity. It is the same in
// every library, so a reference survives an export.
func ContextID(identity string) string {
	sum := sha256.Sum256([]byte(identity))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:12])
}

// NoSuchSource is the ErrNotFound for a source.
func NoSuchSource(id string) error {
	return Errorf(ErrNotFound, "there is no source with the id %.40q; it may have been deleted", id)
}

// SiteOf returns the site of an address or a bare host name.
func SiteOf(address string) string {
	if strings.Contains(address, "://") {
		parsed, err := url.Parse(address)
		if err != nil {
			return ""
		}
		address = parsed.Hostname()
	}
	site := strings.TrimPrefix(strings.Trim(strings.ToLower(address), ". /"), "www.")
	if ascii, err := idna.ToASCII(site); err == nil {
		return ascii // as a browser writes it
	}
	return site
}

// UnderSite reports whether site is parent or one of its subdomains.
func UnderSite(site, parent string) bool {
	rest, ok := strings.CutSuffix(site, SiteOf(parent))
	return ok && site != "" && (rest == "" || strings.HasSuffix(rest, "."))
}

// Outcome says what saving a page did.
type Outcome string

// The outcomes.
const (
	Added     Outcome = "added"
	Updated   Outcome = "updated"
	Unchanged Outcome = "unchanged"
)

// Values lists the outcomes.
func (Outcome) Values() []Outcome { return []Outcome{Added, Updated, Unchanged} }
