package library

import (
	"fmt"
	"strings"
	"testing"

	"backstory/internal/memory"
)

func TestASelectionIsPlacedAnywhereInALongText(t *testing.T) {
	sentence := func(i int) string { return fmt.Sprintf("İle %04d — 京都, É", i) }
	var text strings.Builder
	var pageStarts []int
	for i := range 2000 {
		pageStarts = append(pageStarts, text.Len())
		text.WriteString(sentence(i) + ".\n")
	}
	page, characters := newPlacer(text.String(), pageStarts), []rune(text.String())
	for i := range 2000 {
		selection := memory.Selection{Quote: memory.Quote{Text: strings.ReplaceAll(sentence(i), " ", "\n")}}
		if !page.place(&selection) || string(characters[selection.Bounds.Start:selection.Bounds.End]) != sentence(i) || selection.Page != i+1 {
			t.Fatalf("sentence %d is on page %d at %v", i, selection.Page, selection.Bounds)
		}
	}
}
