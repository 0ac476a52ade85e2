package extract

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A page beyond these bounds is read as a stream of tags instead of a tree.
const (
	maxTreeTags  = 400_000
	maxParseTime = 10 * time.Second // some malformed markup makes the parser quadratic
)

// parseTree returns nil for a page that is too big or too deep for a tree.
func parseTree(source string) *html.Node {
	if !fitsTree(source) {
		return nil
	}
	input := &timedReader{Reader: strings.NewReader(source), deadline: time.Now().Add(maxParseTime)}
	root, err := html.ParseWithOptions(input, html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil
	}
	return root
}

type timedReader struct {
	io.Reader
	deadline time.Time
}

func (r *timedReader) Read(p []byte) (int, error) {
	if time.Now().After(r.deadline) {
		return 0, context.DeadlineExceeded
	}
	return r.Reader.Read(p[:min(len(p), 4096)])
}

// fitsTree estimates the tree's size. The parser copies every unclosed formatting
// element (three of each spelling) into each later block, so a small page can
// make a huge tree. Stray end tags make it join text quadratically.
func fitsTree(source string) bool {
	const mostStrays = 5000
	tags, strays := 0, 0
	open := map[atom.Atom]int{}
	unclosed, copied := map[atom.Atom][]string{}, 0
	for z := html.NewTokenizer(strings.NewReader(source)); tags <= maxTreeTags && strays <= mostStrays; {
		kind := z.Next()
		if kind == html.ErrorToken {
			return true
		}
		name, _ := z.TagName()
		switch tag := atom.Lookup(name); kind {
		case html.StartTagToken, html.SelfClosingTagToken:
			tags++
			open[tag]++
			if !isFormatting(tag) {
				tags += copied * btoi(isBlock(tag))
			} else if raw := string(z.Raw()); countOf(unclosed[tag], raw) < 3 {
				unclosed[tag] = append(unclosed[tag], raw)
				tags += len(unclosed[tag]) - 1
				copied++
			}
		case html.EndTagToken:
			strays += btoi(open[tag] == 0)
			open[tag] = max(open[tag]-1, 0)
			if n := len(unclosed[tag]); n > 0 {
				unclosed[tag] = unclosed[tag][:n-1]
				copied--
			}
		case html.CommentToken:
			tags++
		}
	}
	return false
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

func countOf(list []string, s string) (n int) {
	for _, item := range list {
		n += btoi(item == s)
	}
	return n
}

func isFormatting(tag atom.Atom) bool {
	return slices.Contains([]atom.Atom{
		atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U,
	}, tag)
}

// neverRead reports an element that is code, or holds what the user typed or chose.
func neverRead(tag atom.Atom, attrs []html.Attribute) bool {
	switch tag {
	case atom.Script, atom.Style, atom.Template, atom.Title, atom.Svg, atom.Canvas, atom.Iframe, atom.Object, atom.Audio, atom.Video,
		atom.Noembed, atom.Noframes, atom.Rp, atom.Rt, atom.Annotation,
		atom.Input, atom.Textarea, atom.Select, atom.Option, atom.Datalist, atom.Output:
		return true
	}
	editable, found := lookUp(attrs, "contenteditable")
	role, _ := lookUp(attrs, "role")
	return found && !strings.EqualFold(editable, "false") || role == "textbox" || role == "searchbox" || role == "combobox"
}

// isHidden spares the tabs and folded sections that a reader can open.
func isHidden(tag atom.Atom, attrs []html.Attribute) bool {
	hidden, found := lookUp(attrs, "hidden")
	role, _ := lookUp(attrs, "role")
	if tag == atom.Html || tag == atom.Body || hidden == "until-found" || role == "tabpanel" || role == "region" {
		return false
	}
	style, _ := lookUp(attrs, "style")
	style = strings.ToLower(strings.ReplaceAll(style, " ", ""))
	return found || strings.Contains(style, "display:none") || strings.Contains(style, "visibility:hidden")
}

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
			if level := headingLevel(tag); level > 0 {
				w.marker = strings.Repeat(strings.Repeat("#", level)+" ", btoi(start))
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
