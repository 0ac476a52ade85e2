package search

import (
	"unicode/utf8"

	"backstory/internal/keyword"
	"backstory/internal/memory"
)

// Highlights returns the places in text that hold one of the terms, in order,
// with those that touch or overlap merged.
func Highlights(text string, terms []string) []memory.Range {
	var spans []keyword.Token
	for token := range keyword.Matches(text, terms) {
		if last := len(spans) - 1; last >= 0 && token.Start <= spans[last].End {
			spans[last].End = max(spans[last].End, token.End)
		} else {
			spans = append(spans, token)
		}
	}
	ranges := make([]memory.Range, len(spans))
	offset, characters := 0, 0
	advance := func(to int) int {
		offset, characters = to, characters+utf8.RuneCountInString(text[offset:to])
		return characters
	}
	for i, span := range spans {
		ranges[i].Start = advance(span.Start)
		ranges[i].End = advance(span.End)
	}
	return ranges
}
