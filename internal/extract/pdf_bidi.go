package extract

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// placedGlyph is a character with its origin and extent along the line.
type placedGlyph struct {
	char                rune
	origin, left, right float64
}

// cluster is what one printed shape stands for, in reading order: a letter with
// its marks, or a ligature.
type cluster struct {
	chars       []rune
	left, right float64
}

func isRightToLeft(r rune) bool {
	if r < 0x0590 {
		return false
	}
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

func isLeftToRight(r rune) bool { return unicode.IsLetter(r) && !isRightToLeft(r) }

func (c cluster) has(class func(rune) bool) bool { return slices.ContainsFunc(c.chars, class) }

// logicalOrder returns a line with right-to-left text in the order it is read.
// PDFium's own order depends on how the file was made, so only positions count.
// It sorts glyphs from left to right.
func logicalOrder(glyphs []placedGlyph, fontSize float64) []rune {
	line := withSpaces(attachMarks(clusters(glyphs)), fontSize)
	balance := 0
	for _, c := range line {
		balance += btoi(c.has(isRightToLeft)) - btoi(c.has(isLeftToRight))
	}
	if balance >= 0 {
		readLeftwards(line)
	} else {
		for start := 0; start < len(line); start++ {
			if !line[start].has(isRightToLeft) {
				continue
			}
			end := start
			for i := start; i < len(line) && !line[i].has(isLeftToRight); i++ {
				if line[i].has(isRightToLeft) {
					end = i
				}
			}
			readLeftwards(line[start : end+1])
			start = end
		}
	}
	var chars []rune
	for _, c := range line {
		chars = append(chars, c.chars...)
	}
	return chars
}

// clusters groups glyphs by origin, from left to right.
func clusters(glyphs []placedGlyph) []cluster {
	joins := func(g placedGlyph) bool { return isRightToLeft(g.char) || unicode.IsMark(g.char) }
	slices.SortStableFunc(glyphs, func(a, b placedGlyph) int {
		return cmp.Or(cmp.Compare(a.origin, b.origin), btoi(joins(b))-btoi(joins(a)))
	})
	var line []cluster
	for start, end := 0, 0; start < len(glyphs); start = end {
		first := glyphs[start]
		c := cluster{left: min(first.origin, first.left), right: first.right}
		for ; end < len(glyphs) && glyphs[end].origin == first.origin && joins(glyphs[end]) == joins(first); end++ {
			// A space that shares an origin is PDFium's guess, and is often misplaced.
			if g := glyphs[end]; g.char != ' ' || end == start && g.right > g.left {
				c.chars, c.right = append(c.chars, g.char), max(c.right, g.right)
			}
		}
		if joins(first) && glyphs[end-1].left >= first.left {
			slices.Reverse(c.chars)
		}
		if base := slices.IndexFunc(c.chars, unicode.IsLetter); base > 0 && unicode.IsMark(c.chars[0]) {
			c.chars[0], c.chars[base] = c.chars[base], c.chars[0]
		}
		if len(c.chars) > 0 {
			line = append(line, c)
		}
	}
	return line
}

// attachMarks gives a vowel mark that was printed on its own to the nearer letter.
func attachMarks(line []cluster) []cluster {
	var kept []cluster
	for i, c := range line {
		distance := func(to cluster) float64 { return math.Abs(to.left + to.right - c.left - c.right) }
		switch last := len(kept) - 1; {
		case !unicode.IsMark(c.chars[0]):
			kept = append(kept, c)
		case i+1 < len(line) && line[i+1].has(unicode.IsLetter) && (last < 0 || distance(line[i+1]) < distance(kept[last])):
			line[i+1].chars = append(line[i+1].chars, c.chars...)
		case last >= 0:
			kept[last].chars = append(kept[last].chars, c.chars...)
		}
	}
	return kept
}

// withSpaces puts a space in each gap, and wherever the script changes.
func withSpaces(line []cluster, fontSize float64) []cluster {
	const narrowestSpace = 0.2 // font sizes
	var spaced []cluster
	for i, c := range line {
		if i > 0 && c.chars[0] != ' ' && line[i-1].chars[0] != ' ' {
			before := line[i-1]
			if c.left-before.right > narrowestSpace*fontSize ||
				c.has(isRightToLeft) && before.has(isLeftToRight) || c.has(isLeftToRight) && before.has(isRightToLeft) {
				spaced = append(spaced, cluster{chars: []rune{' '}})
			}
		}
		spaced = append(spaced, c)
	}
	return spaced
}

// readLeftwards reverses line, but for the numbers and left-to-right phrases in it.
func readLeftwards(line []cluster) {
	for start := 0; start < len(line); start++ {
		if !line[start].has(isLeftToRight) && !line[start].has(unicode.IsDigit) {
			continue
		}
		end, phrase := start, false
		for i := start; i < len(line) && !line[i].has(isRightToLeft) && (phrase || line[i].chars[0] != ' '); i++ {
			phrase = phrase || line[i].has(isLeftToRight)
			if line[i].has(isLeftToRight) || line[i].has(unicode.IsDigit) {
				end = i
			}
		}
		slices.Reverse(line[start : end+1])
		start = end
	}
	slices.Reverse(line)
	faceBrackets(line)
}

// faceBrackets mirrors brackets if the first closes and the last opens. Files
// differ on whether they record a bracket's shape or its meaning.
func faceBrackets(line []cluster) {
	const brackets = "()[]{}"
	var found []*rune
	for _, c := range line {
		if strings.ContainsRune(brackets, c.chars[0]) {
			found = append(found, &c.chars[0])
		}
	}
	closes := func(r *rune) bool { return strings.IndexRune(brackets, *r)%2 == 1 }
	if len(found) > 0 && closes(found[0]) && !closes(found[len(found)-1]) {
		for _, r := range found {
			*r = rune(brackets[strings.IndexRune(brackets, *r)^1])
		}
	}
}
