package store

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"backstory/internal/memory"
)

// Record is a Bundle, a Receipt or a Proposal: small, and stored whole as JSON.
type Record interface{ key() string }

// Put saves a record, in place of the one with its identity.
func (tx *Tx) Put(record Record) { tx.setJSON(record.key(), record) }

// Has reports whether a record with this one's identity is saved.
func (s *Store) Has(record Record) (bool, error) { return s.has(record.key()) }

// Delete removes a record that the user wants gone, and remembers its Digest.
func (tx *Tx) Delete(record Record) {
	tx.forget(record.key())
	tx.PutForgotten(Digest(record))
}

// Digest names a record's identity without giving it away.
func Digest(record Record) string { return memory.Checksum(record.key())[:32] }

// Bundle is the pieces attached to a conversation, or saved under a name as a preset.
type Bundle struct {
	memory.Conversation
	Name      string         `json:"name,omitempty"`
	Pieces    []memory.Piece `json:"pieces"`
	UpdatedAt time.Time      `json:"updatedAt"`
}

func (b Bundle) key() string {
	if b.Name != "" {
		return presetPrefix + strings.ToLower(b.Name)
	}
	return bundlePrefix + conversationKey(b.Conversation)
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

func (r Receipt) key() string { return receiptPrefix + conversationKey(r.Conversation) + "/" + r.ID }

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

// Proposal is a fact in the inbox. An answered one keeps only its id, so that
// it is not made again.
type Proposal memory.Proposal

func (p Proposal) key() string { return proposalPrefix + p.ID }

// conversationKey has one length, so that no conversation's key starts another's.
func conversationKey(c memory.Conversation) string {
	return memory.Checksum(c.Site + "\n" + c.ConversationID)[:32]
}

// Bundle returns a conversation's bundle, which is empty if it has none.
func (s *Store) Bundle(c memory.Conversation) (Bundle, error) {
	bundle := Bundle{Conversation: c}
	_, err := s.getJSON(bundle.key(), &bundle)
	return bundle, err
}

// PutBundle saves a conversation's pieces. An empty bundle is not kept.
func (tx *Tx) PutBundle(c memory.Conversation, pieces []memory.Piece) {
	if bundle := (Bundle{Conversation: c, Pieces: pieces, UpdatedAt: memory.Now()}); len(pieces) == 0 {
		tx.delete(bundle.key())
	} else {
		tx.Put(bundle)
	}
}

// Bundles returns every conversation's bundle.
func (s *Store) Bundles() (map[string]Bundle, error) { return scanJSON[Bundle](s, bundlePrefix) }

// Presets returns every preset, by its name in lower case.
func (s *Store) Presets() (map[string]Bundle, error) { return scanJSON[Bundle](s, presetPrefix) }

// MoveReceipt gives a receipt to another conversation.
func (tx *Tx) MoveReceipt(r Receipt, to memory.Conversation) {
	tx.delete(r.key())
	r.Conversation = to
	tx.Put(r)
}

// Receipts returns, newest first, the receipts of a conversation, of a whole
// site if it has no id, or of all sites if it has neither.
func (s *Store) Receipts(c memory.Conversation) ([]Receipt, error) {
	prefix := receiptPrefix
	if c.ConversationID != "" {
		prefix += conversationKey(c) + "/"
	}
	all, err := scanJSON[Receipt](s, prefix)
	maps.DeleteFunc(all, func(_ string, r Receipt) bool { return c.Site != "" && r.Site != c.Site })
	return slices.SortedFunc(maps.Values(all), func(a, b Receipt) int { return cmp.Or(b.SentAt.Compare(a.SentAt), cmp.Compare(a.ID, b.ID)) }), err
}

// Proposals returns the inbox and the answered proposals, by id.
func (s *Store) Proposals() (map[string]memory.Proposal, error) {
	return scanJSON[memory.Proposal](s, proposalPrefix)
}

// DismissProposal removes all of a proposal but its id.
func (tx *Tx) DismissProposal(id string) {
	answered := Proposal{ID: id}
	tx.forget(answered.key())
	tx.Put(answered)
}
