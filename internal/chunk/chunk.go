// Package chunk divides a source's text into the passages that are embedded.
//
// Text is halved again and again at its strongest boundary: a heading before a
// paragraph, a paragraph before a sentence. Among equal boundaries a hash of the
// text that follows decides, never the distance from the start, so an edit moves
// only the cuts near it.
package chunk

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxBytes bounds a chunk whatever its token count, since a tokenizer may count
// a long run that it does not know as one token.
const MaxBytes = 1600

// window is how many atoms are held at once, which bounds memory.
const window = 1 << 15

// Span is one chunk. It starts and ends with a character that is not a space.
type Span struct {
	Start, End int    // byte offsets
	Page       int    // from 1; 0 without pages
	Heading    string // the Markdown heading that the chunk's first body text is under
}

// Split returns chunks that cover all of text but its spaces, in order and
// without overlap. None crosses one of pageStarts, the byte offsets at which
// pages begin, or exceeds MaxBytes or maxTokens (unless one character does).
//
// count must be additive over words separated by white space. It sees each word
// once, and a second time only in chunks that hold a very long word.
func Split(text string, pageStarts []int, count func(string) int, maxTokens int) []Span {
	s := splitter{text: text, count: count, maxTokens: max(maxTokens, 1)}
	scan := scanner{text: text, emit: s.add}
	start := 0
	for page := range max(len(pageStarts), 1) {
		end := len(text)
		if page+1 < len(pageStarts) {
			end = min(max(pageStarts[page+1], start), end)
			for end < len(text) && !utf8.RuneStart(text[end]) {
				end++
			}
		}
		s.page = min(page+1, len(pageStarts))
		scan.page(start, end)
		s.flush(0)
		start = end
	}
	return s.spans
}

type splitter struct {
	text      string
	count     func(string) int
	maxTokens int

	page  int
	atoms []atom // scanned, and not yet in a span
	total int    // tokens scanned
	spans []Span
}

func (s *splitter) add(a atom) {
	a.tokensBefore = s.total
	s.total += s.count(s.text[a.start:a.end])
	a.tokensAfter = s.total
	if s.atoms = append(s.atoms, a); len(s.atoms) == window {
		s.flush(window / 8)
	}
}

// flush turns atoms into spans. It holds back the chunks among the last keep
// atoms, whose cuts depend on text still to come.
func (s *splitter) flush(keep int) {
	rest := s.atoms
	for _, group := range s.divide(nil, s.atoms) {
		if len(rest) <= keep {
			break
		}
		s.addGroup(group)
		rest = rest[len(group):]
	}
	s.atoms = append(s.atoms[:0], rest...)
}

func (s *splitter) addGroup(group []atom) {
	span := Span{Start: group[0].start, End: group[len(group)-1].end, Page: s.page}
	for _, a := range group {
		if span.Heading = a.heading; !a.inHeading {
			break
		}
	}
	certain := s.load(group) <= 1
	for _, a := range group {
		certain = certain && !a.fragment
	}
	if certain {
		s.spans = append(s.spans, span)
	} else {
		s.addCounted(span)
	}
}

// addCounted halves a span until it fits. The pieces of a word need not count
// the same as the word, so only counting the span itself can tell.
func (s *splitter) addCounted(span Span) {
	text := s.text[span.Start:span.End]
	_, first := utf8.DecodeRuneInString(text)
	if first == len(text) || s.count(text) <= s.maxTokens {
		s.spans = append(s.spans, span)
		return
	}
	middle := first
	for i := range text {
		if i > len(text)/2 {
			break
		}
		middle = max(i, first)
	}
	left, right := span, span
	left.End = span.Start + len(strings.TrimRightFunc(text[:middle], unicode.IsSpace))
	right.Start = span.End - len(strings.TrimLeftFunc(text[middle:], unicode.IsSpace))
	s.addCounted(left)
	s.addCounted(right)
}
