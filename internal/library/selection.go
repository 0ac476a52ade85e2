package library

import (
	"context"
	"slices"
	"strings"

	"backstory/internal/extract"
	"backstory/internal/memory"
)

// A source's selections must fit one reply.
const (
	maxSelections     = 500
	maxSelectionBytes = 300_000
	maxAroundLength   = 60
)

// withSelection returns a source's selections with the page's new one, unless
// it is among them. The page's content only places it.
func withSelection(ctx context.Context, selections []memory.Selection, page Page) ([]memory.Selection, error) {
	cleaned, err := extract.Text(page.Selection.Text)
	if err != nil {
		return nil, memory.Errorf(memory.ErrNoText, "the selection cannot be saved: %w", err)
	}
	before := []rune(strings.Join(strings.Fields(page.Selection.Prefix), " "))
	selection := memory.Selection{ID: newID(), SavedAt: memory.Now(), Quote: memory.Quote{
		Text:   strings.TrimSpace(cleaned.Text),
		Prefix: string(before[max(0, len(before)-maxAroundLength):]),
		Suffix: strings.TrimSuffix(memory.Shorten(page.Selection.Suffix, maxAroundLength), "…"),
	}}
	total := len(selection.Text)
	for _, other := range selections {
		if other.Text == selection.Text {
			return selections, nil
		}
		total += len(other.Text)
	}
	if total > maxSelectionBytes || len(selections) >= maxSelections {
		return nil, memory.Errorf(memory.ErrTooLarge,
			"one page keeps up to %d selections and %d kB of selected text: save the whole page instead", maxSelections, maxSelectionBytes/1000)
	}
	if page.hasContent() {
		// A selection is worth keeping even from a page that cannot be read.
		if doc, err := page.read(ctx); err == nil {
			newPlacer(doc.Text, doc.PageStarts).place(&selection)
		}
	}
	return append(slices.Clone(selections), selection), nil
}
