package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// size describes the text below an element, in bytes.
type size struct {
	text  int
	links int
	prose int // in code, and in blocks of a sentence or more that are not mostly links
	worth int // positive where content outweighs links and labels
}

const (
	sentenceBytes = 60
	labelBytes    = 15 // what a block must say to be worth anything
)

// measure sizes every element below root, and root itself.
func measure(root *html.Node) map[*html.Node]size {
	sizes := map[*html.Node]size{}
	// visit also returns the text that belongs to the enclosing block.
	var visit func(n *html.Node, inLink bool) (all, loose size)
	visit = func(n *html.Node, inLink bool) (all, loose size) {
		if n.Type == html.TextNode {
			length := len(strings.TrimSpace(n.Data))
			all = size{text: length, links: length * btoi(inLink)}
			return all, all
		}
		inLink = inLink || n.DataAtom == atom.A && attr(n, "href") != "" && !inHeading(n)
		for child := range n.ChildNodes() {
			childAll, childLoose := visit(child, inLink)
			all, loose = all.plus(childAll), loose.plus(childLoose)
		}
		if n.DataAtom != atom.Td && n.DataAtom != atom.Th && isBlock(n.DataAtom) {
			all, loose = all.plus(judgeBlock(n.DataAtom, loose)), size{}
		}
		if all.text > 0 {
			sizes[n] = all
		}
		return all, loose
	}
	visit(root, false)
	return sizes
}

// inHeading reports a link from a heading to itself.
func inHeading(link *html.Node) bool {
	return headingLevel(link.Parent.DataAtom) > 0 && strings.HasPrefix(attr(link, "href"), "#")
}

func judgeBlock(tag atom.Atom, own size) size {
	switch {
	case own.text == 0:
		return size{}
	case tag == atom.Pre, own.text >= sentenceBytes && own.links*2 < own.text:
		return size{prose: own.text, worth: own.text}
	case tag == atom.Tr || headingLevel(tag) > 0:
		return size{worth: own.text - own.links}
	}
	return size{worth: own.text - 2*own.links - labelBytes}
}

func (s size) plus(t size) size {
	return size{s.text + t.text, s.links + t.links, s.prose + t.prose, s.worth + t.worth}
}
