package memory

import "time"

// KeyPlace says where a library's key is kept.
type KeyPlace string

// The places.
const (
	KeyInKeychain KeyPlace = "keychain"
	KeyInFile     KeyPlace = "file"
)

// Values lists the places.
func (KeyPlace) Values() []KeyPlace { return []KeyPlace{KeyInKeychain, KeyInFile} }

// Protection describes how the library is kept on disk.
type Protection struct {
	KeyIn KeyPlace `json:"keyIn"`
	// PurgeDue says that deleted text is still in the encrypted files.
	PurgeDue bool `json:"purgeDue"`
	// Snapshots holds when each was taken, newest first.
	Snapshots []time.Time `json:"snapshots"`
}

// Scope says what to forget: the named gems and sources, or else whatever
// matches both Site and DateRange, or Everything.
type Scope struct {
	GemIDs     []string `json:"gemIds,omitempty"`
	ContextIDs []string `json:"contextIds,omitempty"`
	// Site covers the sources from a site and its subdomains, and its receipts and proposals.
	Site string `json:"site,omitempty"`
	// DateRange covers what was added or sent in it.
	DateRange  DateRange `json:"dateRange,omitzero"`
	Everything bool      `json:"everything,omitempty"`
}

// Forgotten counts what a scope covers.
type Forgotten struct {
	Gems      int `json:"gems"`
	Sources   int `json:"sources"`
	Receipts  int `json:"receipts"`
	Proposals int `json:"proposals"`
}

// Retention says after how many days things are forgotten; 0 keeps them.
type Retention struct {
	ReceiptDays int `json:"receiptDays"`
	// CapturedDays applies to pages that were only ever captured automatically.
	CapturedDays int `json:"capturedDays"`
}
