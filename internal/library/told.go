package library

import (
	"slices"

	"backstory/internal/memory"
	"backstory/internal/store"
)

// told is what a conversation has had, apart from what the user wants to send again.
type told struct {
	gems     map[store.SentGem]bool
	pieces   map[[2]string]bool // a piece's id, and its source's checksum
	contents map[[2]string]bool // a source's id, and a content's checksum
	resend   []string
}

func (l *Library) toldIn(c memory.Conversation, resend []string) (told, error) {
	t := told{map[store.SentGem]bool{}, map[[2]string]bool{}, map[[2]string]bool{}, resend}
	if c.ConversationID == "" {
		return t, nil
	}
	receipts, err := l.store.Receipts(normal(c))
	for _, receipt := range receipts {
		for _, gem := range receipt.Gems {
			t.gems[gem] = true
		}
		for _, sent := range receipt.Contexts {
			t.pieces[[2]string{sent.ID(), sent.SourceChecksum}] = true
			t.contents[[2]string{sent.ContextID, sent.Checksum}] = true
		}
	}
	return t, err
}

// hasGem is false for a constraint, which is offered whenever it is relevant.
func (t told) hasGem(gem memory.Gem) bool {
	return gem.SemanticType != memory.Constraint && !slices.Contains(t.resend, gem.ID) &&
		t.gems[store.SentGem{ID: gem.ID, Checksum: memory.Checksum(gem.Value)}]
}

func (t told) hasPiece(c memory.Context) bool {
	return !slices.Contains(t.resend, c.ID) && t.pieces[[2]string{c.ID, c.Metadata.SourceChecksum}]
}

func (t told) hasContent(c memory.Context) bool {
	return !slices.Contains(t.resend, c.ID) && t.contents[[2]string{c.ContextID, c.Metadata.Checksum}]
}
