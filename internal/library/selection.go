package library

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
		Suffix: strings.TrimSuffix(shorten(page.Selection.Suffix, maxAroundLength), "…"),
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
			place(&selection, doc.Text, doc.PageStarts)
		}
	}
	return append(slices.Clone(selections), selection), nil
}

// place finds a selection in a page's text, and reports whether it is there.
// Only letters and digits are compared, since the browser and the extractor lay
// out the same words differently.
func place(selection *memory.Selection, text string, pageStarts []int) bool {
	haystack, needle := squeeze(text), squeeze(selection.Text)
	prefix, suffix := squeeze(selection.Prefix), squeeze(selection.Suffix)
	for _, around := range [][2]string{{prefix, suffix}, {prefix, ""}, {"", suffix}, {"", ""}} {
		at := strings.Index(haystack, around[0]+needle+around[1])
		if at < 0 || needle == "" {
			continue
		}
		skipped := utf8.RuneCountInString(haystack[:at+len(around[0])])
		var offset int
		selection.Bounds, offset = boundsOf(text, skipped, skipped+utf8.RuneCountInString(needle))
		page, _ := slices.BinarySearch(pageStarts, offset+1)
		selection.Page = cmp.Or(page, selection.Page)
		return true
	}
	return false
}

func significant(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if significant(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// boundsOf converts a span of squeezed characters back into the text's own, and
// also returns its first byte.
func boundsOf(text string, from, to int) (bounds *memory.Range, offset int) {
	bounds = &memory.Range{}
	seen := 0
	for at, r := range text {
		if bounds.End++; !significant(r) {
			continue
		}
		if seen == from {
			bounds.Start, offset = bounds.End-1, at
		}
		if seen++; seen == to {
			break
		}
	}
	return bounds, offset
}
