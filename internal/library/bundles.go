package library

import (
	"cmp"
	"slices"

	"backstory/internal/memory"
	"backstory/internal/store"
)

const (
	maxBundlePieces   = 100
	maxPiecePages     = 500
	maxConversationID = 500
)

// BundleChange is applied in the order of its fields.
type BundleChange struct {
	Clear bool
	// Remove lists attachments' ids.
	Remove []string
	// Preset names a preset whose pieces to add.
	Preset string
	Add    []memory.Piece
}

// normal makes every way to write a site the same.
func normal(c memory.Conversation) memory.Conversation {
	c.Site = memory.SiteOf(c.Site)
	return c
}

func checkConversation(c memory.Conversation) error {
	if c.ConversationID == "" || len(c.ConversationID)+len(c.Site) > maxConversationID {
		return memory.Errorf(memory.ErrInvalid, "conversationId must name the conversation, in up to %d bytes with its site", maxConversationID)
	}
	return nil
}

// Bundle lists what is attached to a conversation.
func (l *Library) Bundle(c memory.Conversation) ([]memory.Attachment, error) {
	bundle, err := l.store.Bundle(normal(c))
	if err = cmp.Or(checkConversation(c), err); err != nil {
		return nil, err
	}
	return l.newResolver().attachments(bundle.Pieces)
}

// UpdateBundle changes a conversation's bundle, and returns it.
func (l *Library) UpdateBundle(c memory.Conversation, change BundleChange) ([]memory.Attachment, error) {
	if err := checkConversation(c); err != nil {
		return nil, err
	}
	var added []memory.Piece
	if change.Preset != "" {
		preset, err := l.preset(change.Preset)
		if err != nil {
			return nil, err
		}
		added = preset.Pieces
	}
	pieces := l.newResolver()
	for _, piece := range change.Add[:min(len(change.Add), maxBundlePieces+1)] {
		piece, err := pieces.check(piece)
		if err != nil {
			return nil, err
		}
		added = append(added, piece)
	}

	l.writing.Lock()
	defer l.writing.Unlock()
	bundle, err := l.store.Bundle(normal(c))
	if err != nil {
		return nil, err
	}
	kept := slices.DeleteFunc(bundle.Pieces, func(p memory.Piece) bool { return change.Clear || slices.Contains(change.Remove, p.ID()) })
	if kept = union(kept, added); len(kept) > maxBundlePieces {
		return nil, memory.Errorf(memory.ErrTooLarge, "a conversation holds up to %d attachments: remove some first", maxBundlePieces)
	}
	if err := l.store.Update(func(tx *store.Tx) { tx.PutBundle(normal(c), kept) }); err != nil {
		return nil, err
	}
	return pieces.attachments(kept)
}

// check returns a piece in its one spelling, or says why it points at nothing.
func (r resolver) check(given memory.Piece) (memory.Piece, error) {
	piece := memory.Piece{ContextID: given.ContextID, Type: cmp.Or(given.Type, memory.FullDocument)}
	missing := "text"
	switch piece.Type {
	case memory.PageRange:
		piece.Pages, missing = slices.Compact(slices.Sorted(slices.Values(given.Pages))), "text on those pages"
	case memory.SemanticChunk:
		piece.ChunkID, missing = given.ChunkID, "such chunk"
	case memory.TextSelection:
		piece.SelectionID, missing = given.SelectionID, "such selection"
	}
	parent, err := r.library.parent(piece.ContextID)
	if err = cmp.Or(memory.CheckEnum("type", piece.Type), err); err != nil {
		return piece, err
	}
	if len(piece.Pages) > maxPiecePages {
		return piece, memory.Errorf(memory.ErrTooLarge, "a page range holds up to %d pages: attach the whole document instead", maxPiecePages)
	}
	for _, page := range piece.Pages {
		if page < 1 || page > parent.Pages {
			return piece, memory.Errorf(memory.ErrInvalid, "%q has %d pages, and no page %d", parent.Title, parent.Pages, page)
		}
	}
	if _, found, err := r.candidate(piece); err != nil || !found {
		return piece, cmp.Or(err, memory.Errorf(memory.ErrNotFound, "%q has no %s", parent.Title, missing))
	}
	return piece, nil
}

func union(pieces, more []memory.Piece) []memory.Piece {
	for _, piece := range more {
		if id := piece.ID(); !slices.ContainsFunc(pieces, func(p memory.Piece) bool { return p.ID() == id }) {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// MoveConversation gives a conversation's bundle and receipts to another id on
// its site, as when a new chat gets its real address.
func (l *Library) MoveConversation(from memory.Conversation, toID string) error {
	from = normal(from)
	to := memory.Conversation{Site: from.Site, ConversationID: toID}
	if err := cmp.Or(checkConversation(from), checkConversation(to)); err != nil || from == to {
		return err
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	moved, movedErr := l.store.Bundle(from)
	there, thereErr := l.store.Bundle(to)
	receipts, err := l.store.Receipts(from)
	if err = cmp.Or(movedErr, thereErr, err); err != nil || len(moved.Pieces)+len(receipts) == 0 {
		return err
	}
	return l.store.Update(func(tx *store.Tx) {
		tx.PutBundle(from, nil)
		tx.PutBundle(to, union(there.Pieces, moved.Pieces))
		for _, receipt := range receipts {
			tx.MoveReceipt(receipt, to)
		}
	})
}
