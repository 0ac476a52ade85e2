package library

import (
	"errors"
	"fmt"
	"testing"

	"backstory/internal/memory"
)

func TestAFullInboxCostsNoReceiptAndTellsNothingOfGems(t *testing.T) {
	l := openWithoutModel(t)
	var facts []string
	for i := range maxProposals {
		facts = append(facts, fmt.Sprint("Fact ", i))
	}
	_, proposeErr := l.Propose(memory.MCPSite, facts...)
	saved, addErr := l.AddGem(t.Context(), memory.GemFields{Value: new("I avoid dairy")})
	if err := errors.Join(proposeErr, addErr, l.UpdateSettings(func(s *memory.Settings) error { s.ProposeGems = true; return nil })); err != nil {
		t.Fatal(err)
	}
	receipt, proposals, err := l.RecordSent(Sent{
		Conversation: memory.Conversation{Site: "claude.ai", ConversationID: "c"},
		Message:      "I just moved to Bristol. I avoid dairy", GemIDs: []string{saved.Gem.ID},
	})
	if receipt == nil || len(proposals) != 0 || err != nil {
		t.Errorf("got %v, %v, %v", receipt, proposals, err)
	}
	for _, fact := range []string{"I avoid dairy", "I avoid gluten"} {
		if _, err := l.Propose(memory.MCPSite, fact); !errors.Is(err, memory.ErrTooLarge) {
			t.Errorf("%q: %v", fact, err)
		}
	}
}
