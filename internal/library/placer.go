package library

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"backstory/internal/memory"
)

// markEvery is how many bytes of squeezed text lie between two marks.
const markEvery = 4 << 10

// placer finds selections in a page's text, which it goes through only once.
// Only letters and digits are compared, since the browser and the extractor lay
// out the same words differently.
type placer struct {
	text, squeezed string
	pageStarts     []int
	marks          []mark
}

// mark is one place: a byte of the squeezed text, and a byte and a character of the text.
type mark struct{ squeezed, offset, character int }

func newPlacer(text string, pageStarts []int) *placer {
	p := &placer{text: text, squeezed: squeeze(text), pageStarts: pageStarts, marks: []mark{{}}}
	for at := markEvery; at < len(p.squeezed); at += markEvery {
		p.marks = append(p.marks, p.walk(p.marks[len(p.marks)-1], at))
	}
	return p
}

// place sets a selection's bounds and page, and reports whether it is in the text.
func (p *placer) place(selection *memory.Selection) bool {
	needle, prefix, suffix := squeeze(selection.Text), squeeze(selection.Prefix), squeeze(selection.Suffix)
	for _, around := range [][2]string{{prefix, suffix}, {prefix, ""}, {"", suffix}, {"", ""}} {
		at := strings.Index(p.squeezed, around[0]+needle+around[1])
		if at < 0 || needle == "" {
			continue
		}
		at += len(around[0])
		_, lastSize := utf8.DecodeLastRuneInString(needle)
		first := p.walk(p.marks[at/markEvery], at)
		last := p.walk(first, at+len(needle)-lastSize)
		selection.Bounds = &memory.Range{Start: first.character, End: last.character + 1}
		page, _ := slices.BinarySearch(p.pageStarts, first.offset+1)
		selection.Page = cmp.Or(page, selection.Page)
		return true
	}
	return false
}

// walk goes from a mark to the first letter or digit at or after a byte of the squeezed text.
func (p *placer) walk(from mark, to int) mark {
	for from.offset < len(p.text) {
		r, size := utf8.DecodeRuneInString(p.text[from.offset:])
		if significant(r) {
			if from.squeezed >= to {
				break
			}
			from.squeezed += utf8.RuneLen(unicode.ToLower(r))
		}
		from.offset, from.character = from.offset+size, from.character+1
	}
	return from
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
