package extract

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// gap is what separates the next word from the last. A wider one wins.
type gap int

const (
	noGap gap = iota
	spaceGap
	cellGap
	lineGap
	blockGap
)

var gapText = [...]string{"", " ", " | ", "\n", "\n\n"}

// writer lays HTML out as plain text. Gaps and markers wait for a word to follow,
// so that empty elements leave no trace.
type writer struct {
	out    strings.Builder
	gap    gap
	marker string // "## " or "- "
	widest gap    // narrower inside a list item, a heading or a table cell
	lists  int    // depth of nesting
}

func newWriter() *writer { return &writer{widest: blockGap} }

func render(nodes ...*html.Node) string {
	w := newWriter()
	for _, n := range nodes {
		w.separate(blockGap)
		w.node(n)
	}
	return w.out.String()
}

func (w *writer) separate(g gap) { w.gap = max(w.gap, min(g, w.widest)) }

func (w *writer) write(word string) {
	if w.out.Len() > 0 {
		w.out.WriteString(gapText[w.gap])
	}
	w.out.WriteString(w.marker)
	w.out.WriteString(word)
	w.gap, w.marker = noGap, ""
}

func (w *writer) text(text string) {
	text = strings.Map(visibleRune, text)
	for i, word := range strings.Split(text, " ") {
		if i > 0 {
			w.separate(spaceGap)
		}
		if word != "" {
			w.write(word)
		}
	}
}

func visibleRune(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r), r == '\u00AD', r == '\u200B', r == '\uFEFF', r >= 0xE000 && r <= 0xF8FF: // the last are icons
		return -1
	}
	return r
}

func (w *writer) node(n *html.Node) {
	switch tag := n.DataAtom; {
	case n.Type == html.TextNode:
		w.text(n.Data)
	case tag == atom.Br:
		if w.gap == lineGap {
			w.separate(blockGap)
		}
		w.separate(lineGap)
	case tag == atom.Pre && w.widest >= lineGap:
		w.code(codeText(n))
	case headingLevel(tag) > 0 && w.widest >= lineGap:
		w.marked(n, strings.Repeat("#", headingLevel(tag))+" ", blockGap, spaceGap)
	case tag == atom.Ul || tag == atom.Ol:
		w.list(n)
	case tag == atom.Tr && isDataRow(n):
		w.row(n)
	case tag == atom.Dd:
		w.separate(lineGap)
		w.children(n)
		w.separate(blockGap)
	case tag == atom.Dt || tag == atom.Tbody || tag == atom.Thead || tag == atom.Tfoot:
		w.separate(lineGap)
		w.children(n)
		w.separate(lineGap)
	case isBlock(tag):
		w.separate(blockGap)
		w.children(n)
		w.separate(blockGap)
	case tag == atom.Button || tag == atom.Label || tag == atom.Img:
		w.separate(spaceGap)
		w.children(n)
		w.separate(spaceGap)
	default:
		w.children(n)
	}
}

func (w *writer) children(n *html.Node) {
	for child := range n.ChildNodes() {
		w.node(child)
	}
}

// marked writes n's content after a marker, with outer gaps around it and no gap
// wider than inner within it.
func (w *writer) marked(n *html.Node, marker string, outer, inner gap) {
	w.separate(outer)
	widest := w.widest
	if widest >= lineGap {
		w.marker = marker
	}
	w.widest = min(widest, inner)
	w.children(n)
	w.widest, w.marker = widest, ""
	w.separate(outer)
}

func (w *writer) list(n *html.Node) {
	const deepestIndent = 6
	w.separate(blockGap)
	indent := strings.Repeat("  ", min(w.lists, deepestIndent))
	number, err := strconv.Atoi(attr(n, "start"))
	if err != nil {
		number = 1
	}
	w.lists++
	for item := range n.ChildNodes() {
		switch {
		case item.DataAtom != atom.Li:
			w.node(item)
		case n.DataAtom == atom.Ol:
			w.marked(item, indent+strconv.Itoa(number)+". ", lineGap, lineGap)
			number++
		default:
			w.marked(item, indent+"- ", lineGap, lineGap)
		}
	}
	w.lists--
	w.separate(blockGap)
}

// isDataRow tells a row of values from a row that lays out a page.
func isDataRow(row *html.Node) bool {
	const longestRow = 2000
	size := 0
	for n := range row.Descendants() {
		if n.Type == html.TextNode {
			size += len(strings.TrimSpace(n.Data))
		}
		if size > longestRow || n.DataAtom == atom.Table || n.DataAtom == atom.Pre {
			return false
		}
	}
	return true
}

func (w *writer) row(n *html.Node) {
	w.separate(lineGap)
	for cell := range n.ChildNodes() {
		if cell.Type == html.ElementNode {
			w.marked(cell, "", cellGap, spaceGap)
		}
	}
	w.separate(lineGap)
}

// code fences a block, so that its "#" comments are not taken for headings.
func (w *writer) code(code string) {
	code = strings.TrimRightFunc(strings.TrimLeft(cleanText(code), "\n"), unicode.IsSpace)
	if code == "" {
		return
	}
	longest, run := 2, 0
	for _, r := range code {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	w.gap, w.marker = blockGap, ""
	w.write(fence + "\n" + code + "\n" + fence)
	w.gap = blockGap
}

// codeText also ends a line after a block, as highlighters make one for each line.
func codeText(pre *html.Node) string {
	var code []byte
	var add func(*html.Node)
	add = func(n *html.Node) {
		if n.Type == html.TextNode {
			code = append(code, strings.ReplaceAll(n.Data, "\u00A0", " ")...)
		}
		for child := range n.ChildNodes() {
			add(child)
		}
		if n.DataAtom == atom.Br || isBlock(n.DataAtom) && len(code) > 0 && code[len(code)-1] != '\n' {
			code = append(code, '\n')
		}
	}
	add(pre)
	return string(code)
}
