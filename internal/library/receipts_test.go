package library

import (
	"errors"
	"strings"
	"testing"

	"backstory/internal/memory"
)

func TestAReceiptTooLargeToListIsNotKept(t *testing.T) {
	l := openWithoutModel(t)
	_, _, err := l.RecordSent(Sent{
		Conversation: memory.Conversation{ConversationID: "c"}, Message: "Text",
		Contexts: []memory.Context{{Piece: memory.Piece{ChunkID: strings.Repeat("x", 1<<20)}, Content: "Text"}},
	})
	if receipts, _ := l.Receipts(memory.Conversation{}, 0); !errors.Is(err, memory.ErrTooLarge) || len(receipts) != 0 {
		t.Errorf("got %d receipts, and %v", len(receipts), err)
	}
}
