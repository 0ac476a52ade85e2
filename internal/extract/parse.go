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
