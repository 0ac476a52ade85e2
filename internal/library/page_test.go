package library

import (
	"errors"
	"strings"
	"testing"

	"backstory/internal/memory"
)

func TestAnAddressTooLongForAReplyIsNotSaved(t *testing.T) {
	l := openWithoutModel(t)
	_, _, err := l.SavePage(t.Context(), Page{URL: "https://example.org/play#" + strings.Repeat("a", 1<<20), Batches: []string{"Text"}})
	if !errors.Is(err, memory.ErrTooLarge) || l.Stats().Sources != 0 {
		t.Errorf("got %v", err)
	}
}
