package wire

import (
	"time"

	"backstory/internal/memory"
)

// The actions on sources.
var (
	IndexSource   = Action[IndexParams, IndexReply]{Name: "sources.index"}
	UploadPart    = Action[UploadParams, UploadReply]{Name: "sources.upload"}
	GetSource     = Action[SourceParams, SourceReply]{Name: "sources.get", Paged: "text"}
	LookUpPage    = Action[LookUpParams, LookUpReply]{Name: "sources.lookUp"}
	ListSources   = Action[ListSourcesParams, SourcesReply]{Name: "sources.list", Paged: "sources"}
	SearchSources = Action[SearchSourcesParams, SearchSourcesReply]{Name: "sources.search", Paged: "results"}
	DeleteSource  = Action[SourceParams, None]{Name: "sources.delete"}
	RetrySource   = Action[SourceParams, None]{Name: "sources.retry"}
	Research      = Action[ResearchParams, memory.Research]{Name: "sources.research"}
)

// IndexParams holds a page: its address, and one of HTML, Text, Batches, Data
// and UploadID. With a Selection only that is saved, and the content, now
// optional, serves to place it.
type IndexParams struct {
	URL     string   `json:"url"`
	Title   string   `json:"title,omitempty"`
	HTML    *string  `json:"html,omitempty"`
	Text    *string  `json:"text,omitempty"`
	Batches []string `json:"batches,omitzero"`
	// Data is a file of any supported format.
	Data      []byte        `json:"data,omitzero"`
	UploadID  string        `json:"uploadId,omitempty"`
	Selection *memory.Quote `json:"selection,omitempty"`

	// Kind is needed only for a conversation or a bookmark.
	Kind memory.SourceKind `json:"kind,omitempty"`
	// SavedAt dates an imported source.
	SavedAt time.Time `json:"savedAt,omitzero"`
	// Automatic puts the page under the rules of automatic capture.
	Automatic bool `json:"automatic,omitempty"`
}

// IndexReply says that the page is durable and found by keyword.
type IndexReply struct {
	ContextID string               `json:"contextId"`
	Source    memory.IndexedSource `json:"source"`
	Outcome   memory.Outcome       `json:"outcome"`
}

// UploadParams holds the next part of a file too large for one request. The
// first part has no UploadID.
type UploadParams struct {
	UploadID string `json:"uploadId,omitempty"`
	// Offset is how many bytes came before this part.
	Offset int    `json:"offset,omitempty"`
	Data   []byte `json:"data"`
}

// UploadReply names the file so far.
type UploadReply struct {
	UploadID string `json:"uploadId"`
}

// SourceParams names one source.
type SourceParams struct {
	ContextID string `json:"contextId"`
}

// SourceReply holds a source and its text.
type SourceReply struct {
	Source     memory.IndexedSource `json:"source"`
	Selections []memory.Selection   `json:"selections"`
	// PageStarts holds the character at which each PDF page begins.
	PageStarts []int  `json:"pageStarts,omitempty"`
	Text       string `json:"text"`
}

// LookUpParams holds a page's address.
type LookUpParams struct {
	URL string `json:"url"`
}

// LookUpReply says whether a page is saved, and whether automatic capture skips it.
type LookUpReply struct {
	Source *memory.IndexedSource `json:"source,omitempty"`
	Skip   *memory.Skip          `json:"skip,omitempty"`
}

// ListSourcesParams narrows a listing.
type ListSourcesParams struct {
	Filters memory.SourceFilters `json:"filters,omitzero"`
	Limit   int                  `json:"limit,omitempty"`
	// Failed keeps only the sources whose embedding was given up.
	Failed bool `json:"failed,omitempty"`
}

// SourcesReply lists sources, newest first.
type SourcesReply struct {
	Sources []memory.IndexedSource `json:"sources"`
	// Total counts all that pass the filters.
	Total int `json:"total"`
	// Sites (the commonest) and Categories are what the whole library has to filter by.
	Sites      []string `json:"sites"`
	Categories []string `json:"categories"`
}

// SearchSourcesParams describes a search over sources.
type SearchSourcesParams struct {
	Query   string               `json:"query"`
	Filters memory.SourceFilters `json:"filters,omitzero"`
	Limit   int                  `json:"limit,omitempty"`
	Mode    memory.SearchMode    `json:"mode,omitempty"`
	// RelevantOnly leaves out weak results.
	RelevantOnly bool `json:"relevantOnly,omitempty"`
	// AsYouType is RelevantOnly, and completes the last word.
	AsYouType bool `json:"asYouType,omitempty"`
}

// SearchSourcesReply lists each source once, best first.
type SearchSourcesReply struct {
	Results []memory.FoundSource `json:"results"`
}

// ResearchParams holds a question.
type ResearchParams struct {
	Query   string               `json:"query"`
	Filters memory.SourceFilters `json:"filters,omitzero"`
}
