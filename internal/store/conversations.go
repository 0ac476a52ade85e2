package store

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"backstory/internal/memory"
)

// Bundle is the pieces attached to a conversation, or saved as a preset.
type Bundle struct {
	// Name is set for a preset.
	Name      string         `json:"name,omitempty"`
	Pieces    []memory.Piece `json:"pieces"`
	UpdatedAt time.Time      `json:"updatedAt"`
}

// Receipt holds ids and checksums, never text, so that what is deleted from the
// library is gone from receipts too.
type Receipt struct {
	ID string `json:"id"`
	memory.Conversation
	MessageKey string        `json:"messageKey,omitempty"`
	SentAt     time.Time     `json:"sentAt"`
	Gems       []SentGem     `json:"gems,omitempty"`
	Contexts   []SentContext `json:"contexts,omitempty"`
	// Removed lists the gems and sources that were offered and taken out.
	Removed []string `json:"removed,omitempty"`
	Tokens  int      `json:"tokens"`
}

// SentGem is a gem in a receipt, with the checksum of its value then.
type SentGem struct {
	ID       string `json:"id"`
	Checksum string `json:"checksum"`
}

// SentContext is a context in a receipt.
type SentContext struct {
	memory.Piece
	SentPages      []int  `json:"sentPages,omitempty"`
	Checksum       string `json:"checksum"`
	SourceChecksum string `json:"sourceChecksum"`
	Tokens         int    `json:"tokens"`
}

// conversationKey has one length, so that no conversation's key starts another's.
func conversationKey(c memory.Conversation) string {
	return memory.Checksum(c.Site + "\n" + c.ConversationID)[:32]
}

// Bundle returns a conversation's bundle, which is empty if it has none.
func (s *Store) Bundle(c memory.Conversation) (bundle Bundle, err error) {
	_, err = s.getJSON(bundlePrefix+conversationKey(c), &bundle)
	return bundle, err
}

// PutBundle saves a conversation's pieces. An empty bundle is not kept.
func (tx *Tx) PutBundle(c memory.Conversation, pieces []memory.Piece) {
	if len(pieces) == 0 {
		tx.delete(bundlePrefix + conversationKey(c))
	} else {
		tx.setJSON(bundlePrefix+conversationKey(c), Bundle{Pieces: pieces, UpdatedAt: memory.Now()})
	}
}

// Presets returns every preset, by its name in lower case.
func (s *Store) Presets() (map[string]Bundle, error) { return scanJSON[Bundle](s, presetPrefix) }

// PutPreset saves a preset, in place of one with its name in any letter case.
func (tx *Tx) PutPreset(preset Bundle) { tx.setJSON(presetPrefix+strings.ToLower(preset.Name), preset) }

// DeletePreset removes a preset.
func (tx *Tx) DeletePreset(name string) { tx.forget(presetPrefix + strings.ToLower(name)) }

func receiptKey(r Receipt) string {
	return receiptPrefix + conversationKey(r.Conversation) + "/" + r.ID
}

// PutReceipt saves a receipt.
func (tx *Tx) PutReceipt(r Receipt) { tx.setJSON(receiptKey(r), r) }

// DeleteReceipt removes a receipt.
func (tx *Tx) DeleteReceipt(r Receipt) { tx.forget(receiptKey(r)) }

// MoveReceipt gives a receipt to another conversation.
func (tx *Tx) MoveReceipt(r Receipt, to memory.Conversation) {
	tx.delete(receiptKey(r))
	r.Conversation = to
	tx.PutReceipt(r)
}

// Receipts returns, newest first, the receipts of a conversation, of a whole
// site if it has no id, or of all sites if it has neither.
func (s *Store) Receipts(c memory.Conversation) ([]Receipt, error) {
	prefix := receiptPrefix
	if c.ConversationID != "" {
		prefix += conversationKey(c) + "/"
	}
	all, err := scanJSON[Receipt](s, prefix)
	var receipts []Receipt
	for _, receipt := range all {
		if c.Site == "" || receipt.Site == c.Site {
			receipts = append(receipts, receipt)
		}
	}
	slices.SortFunc(receipts, func(a, b Receipt) int { return cmp.Or(b.SentAt.Compare(a.SentAt), cmp.Compare(a.ID, b.ID)) })
	return receipts, err
}

// Proposals returns the inbox, by id. A dismissed proposal keeps only its id,
// so that it is not made again.
func (s *Store) Proposals() (map[string]memory.Proposal, error) {
	return scanJSON[memory.Proposal](s, proposalPrefix)
}

// PutProposal saves a proposal.
func (tx *Tx) PutProposal(p memory.Proposal) { tx.setJSON(proposalPrefix+p.ID, p) }

// DismissProposal removes all of a proposal but its id.
func (tx *Tx) DismissProposal(id string) {
	tx.forget(proposalPrefix + id)
	tx.PutProposal(memory.Proposal{ID: id})
}
