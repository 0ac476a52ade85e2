package chunk

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// boundary ranks the places where a chunk could start, worst first.
type boundary uint8

const (
	underHeading boundary = iota // would part a heading from its text
	lopsided                     // a grade only: leaves a tiny chunk
	insideWord
	afterWord
	afterClause
	afterWrappedLine
	unevenSentence // a grade only: leaves a smallish chunk
	afterSentence
	afterLine
	afterCodeParagraph
	afterParagraph
	beforeSubheading
	beforeHeading
)

const (
	maxHeadingBytes = 240 // a longer "#" line is body text
	maxWordBytes    = 96  // a longer word is scanned in fragments
)

// atom is a word, or a piece of one: the least that a chunk can hold.
type atom struct {
	start, end                int
	tokensBefore, tokensAfter int // running totals
	heading                   string
	before                    boundary
	inHeading                 bool
	fragment                  bool // cut where a tokenizer would not cut
}

// scanner reads text as light Markdown, and emits its atoms.
type scanner struct {
	text string
	emit func(atom)

	next      boundary // before the next atom
	heading   string
	inHeading bool // the last atom is part of a heading
	fence     string
}

func (s *scanner) page(start, end int) {
	s.fence = ""
	for start < end {
		line, rest, _ := strings.Cut(s.text[start:end], "\n")
		s.line(start, line, rest)
		start += len(line) + 1
	}
}

func (s *scanner) line(offset int, line, rest string) {
	trimmed := strings.TrimSpace(line)
	if trimmed == "" {
		if s.fence != "" {
			s.next = max(s.next, afterCodeParagraph)
		} else {
			s.next = max(s.next, afterParagraph)
		}
		return
	}
	title, level := "", 0
	switch fence := fenceOf(trimmed); {
	case s.fence != "":
		s.next = max(s.next, afterLine)
		if fence == trimmed && strings.HasPrefix(fence, s.fence) {
			s.fence, s.next = "", afterWord
		}
	case fence != "":
		s.fence, s.next = fence, max(s.next, afterParagraph)
	case s.inHeading && isUnderline(trimmed):
		title, level = s.heading, 1
	default:
		title, level = headingOf(line, rest, s.next >= afterParagraph || offset == 0)
		if startsItem(trimmed) {
			s.next = max(s.next, afterLine)
		}
	}
	if level > 0 {
		s.heading, s.next = title, beforeSubheading
		if level <= 2 {
			s.next = beforeHeading
		}
	}
	s.words(offset, offset+len(line), level > 0)
	if s.next == afterSentence {
		s.next = afterLine
	}
	s.next = max(s.next, afterWrappedLine)
}

func (s *scanner) words(start, end int, inHeading bool) {
	for {
		start = end - len(strings.TrimLeftFunc(s.text[start:end], unicode.IsSpace))
		if start == end {
			return
		}
		length, stopped := wordLength(s.text[start:end])
		word := s.text[start : start+length]
		if first, _ := utf8.DecodeRuneInString(word); s.next == afterSentence && unicode.IsLower(first) {
			s.next = afterClause // more likely an abbreviation than an end
		}
		for piece := start; piece < start+length; {
			a := atom{start: piece, end: start + length, heading: s.heading, before: s.next, inHeading: inHeading}
			if length > maxWordBytes {
				a.end, a.fragment = piece+fragmentLength(s.text[piece:a.end]), true
			}
			if s.inHeading {
				a.before = underHeading
			}
			s.emit(a)
			s.inHeading, s.next, piece = inHeading, insideWord, a.end
		}
		s.next = boundaryAfter(word, stopped)
		start += length
	}
}

// wordLength measures up to the first space, or past the first full-width
// punctuation, which needs no space after it. stopped reports the latter.
func wordLength(text string) (length int, stopped bool) {
	for i, r := range text {
		switch {
		case unicode.IsSpace(r):
			return i, stopped
		case r >= '、' && strings.ContainsRune(wideStops+wideCommas, r):
			stopped = true
		case stopped && !strings.ContainsRune(closers, r):
			return i, true
		}
	}
	return len(text), stopped
}

// fragmentLength cuts a long run where its content says, so that the cuts do not
// shift with an earlier edit, and keeps marks with their letter if it can.
func fragmentLength(run string) int {
	for i, r := range run {
		if i >= maxWordBytes || i >= maxWordBytes/8 && !unicode.IsMark(r) && hashAt(run, i)%8 == 0 {
			return i
		}
	}
	return len(run)
}

const (
	wideStops  = "。！？｡．"
	wideCommas = "、，；："
	closers    = `"')]*_”’»」』）】》`
)

var abbreviations = []string{"Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Fig", "Eq", "No", "Vol", "vs", "cf", "al", "e.g", "i.e", "U.S", "p", "pp"}

func boundaryAfter(word string, wide bool) boundary {
	word = strings.TrimRight(word, closers)
	last, size := utf8.DecodeLastRuneInString(word)
	stem := strings.TrimLeft(word[:len(word)-size], "([")
	switch {
	case last == '.' && (len(stem) == 1 || slices.Contains(abbreviations, stem)):
		return afterWord
	case strings.ContainsRune(".!?…।॥؟۔።။។"+wideStops, last):
		return afterSentence
	case wide || strings.ContainsRune(",;:—،؛", last):
		return afterClause
	}
	return afterWord
}

// headingOf returns level 0 for a line that is not a heading. Only a line that
// starts a paragraph can be made one by underlining.
func headingOf(line, rest string, startsParagraph bool) (title string, level int) {
	if len(line) > maxHeadingBytes {
		return "", 0
	}
	title = strings.TrimLeft(line, "#")
	if level = len(line) - len(title); level >= 1 && level <= 6 && strings.HasPrefix(title, " ") {
		return strings.TrimSpace(strings.TrimSuffix(title, " "+line[:level])), level
	}
	if startsParagraph {
		if below, _, _ := strings.Cut(rest, "\n"); isUnderline(strings.TrimSpace(below)) {
			return strings.TrimSpace(line), 1
		}
	}
	return "", 0
}

func isUnderline(line string) bool {
	return len(line) >= 3 && (strings.Trim(line, "=") == "" || strings.Trim(line, "-") == "")
}

// fenceOf returns the run of backticks or tildes with which line opens or closes
// a code block.
func fenceOf(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "`") {
		return ""
	}
	return line[:len(line)-len(info)]
}

// startsItem reports whether line is a list item or a table row.
func startsItem(line string) bool {
	marker, _, _ := strings.Cut(line, " ")
	if number := strings.TrimLeft(marker, "0123456789"); number != marker {
		return number == "." || number == ")"
	}
	return marker == "-" || marker == "*" || marker == "•" || strings.Contains(line, " | ")
}
