package extract

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// flatten reads all visible text in one pass, with no tree and no choice of content.
func flatten(source string) Document {
	var doc Document
	w := newWriter()
	var skipped string // the name of the element being skipped
	var code strings.Builder
	depth, inCode := 0, false
	for z := html.NewTokenizer(strings.NewReader(source)); z.Next() != html.ErrorToken; {
		token := z.Token()
		tag, start, end := token.DataAtom, token.Type == html.StartTagToken, token.Type == html.EndTagToken
		if token.Type == html.SelfClosingTagToken { // only SVG honours the slash
			start = tag != atom.Svg
		}
		if start && token.Data == skipped && endIsOptional(tag) {
			depth = 0
		}
		switch {
		case depth > 0 && token.Type == html.TextToken:
			if skipped == "title" && doc.Title == "" {
				doc.Title = token.Data
			}
		case depth > 0:
			if token.Data == skipped {
				depth += btoi(start) - btoi(end)
			}
		case start && !isVoid(tag) && (neverRead(tag, token.Attr) || isHidden(tag, token.Attr) || tag == atom.Noscript):
			skipped, depth = token.Data, 1
		case tag == atom.Pre:
			w.code(code.String())
			code.Reset()
			inCode = start
		case token.Type == html.TextToken && inCode:
			code.WriteString(token.Data)
		case token.Type == html.TextToken:
			w.text(token.Data)
		case tag == atom.Td || tag == atom.Th:
			w.separate(cellGap)
		case tag == atom.Br || tag == atom.Li || tag == atom.Tr:
			w.separate(lineGap)
		case isBlock(tag):
			w.separate(blockGap)
			if level := headingLevel(tag); level > 0 && start {
				w.marker = strings.Repeat("#", level) + " "
			} else if level > 0 {
				w.marker = ""
			}
		}
	}
	w.code(code.String())
	doc.Text, doc.Method = w.out.String(), MethodStructure
	return doc
}

func isVoid(tag atom.Atom) bool {
	return slices.Contains([]atom.Atom{
		atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Hr, atom.Img, atom.Input, atom.Link, atom.Meta, atom.Source, atom.Track, atom.Wbr,
	}, tag)
}

func endIsOptional(tag atom.Atom) bool {
	return slices.Contains([]atom.Atom{atom.P, atom.Li, atom.Dt, atom.Dd, atom.Tr, atom.Td, atom.Th, atom.Rt, atom.Rp}, tag)
}
