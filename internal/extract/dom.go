package extract

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func attr(n *html.Node, key string) string {
	value, _ := lookUp(n.Attr, key)
	return value
}

func lookUp(attrs []html.Attribute, key string) (value string, found bool) {
	for _, a := range attrs {
		if a.Key == key {
			return a.Val, true
		}
	}
	return "", false
}

// walk visits the elements below root in document order, and descends into those
// for which visit returns true. visit may remove the element that it is given.
func walk(root *html.Node, visit func(*html.Node) bool) {
	for n := root.FirstChild; n != nil; {
		next := n.NextSibling
		if n.Type == html.ElementNode && visit(n) {
			walk(n, visit)
		}
		n = next
	}
}

// find returns the first element below root that matches, or nil.
func find(root *html.Node, match func(*html.Node) bool) (found *html.Node) {
	walk(root, func(n *html.Node) bool {
		if found == nil && match(n) {
			found = n
		}
		return found == nil
	})
	return found
}

func isTag(tag atom.Atom) func(*html.Node) bool {
	return func(n *html.Node) bool { return n.DataAtom == tag }
}

func removeAll(root *html.Node, match func(*html.Node) bool) {
	walk(root, func(n *html.Node) bool {
		if !match(n) {
			return true
		}
		n.Parent.RemoveChild(n)
		return false
	})
}

// textOf returns the text below n as it is written, white space included.
func textOf(n *html.Node) string {
	var text strings.Builder
	for d := range n.Descendants() {
		if d.Type == html.TextNode {
			text.WriteString(d.Data)
		} else if d.DataAtom == atom.Br {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func headingLevel(tag atom.Atom) int {
	return slices.Index([]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}, tag) + 1
}

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Caption, atom.Center, atom.Dd, atom.Details,
		atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.Header, atom.Hr,
		atom.Legend, atom.Li, atom.Main, atom.Menu, atom.Nav, atom.Ol, atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table,
		atom.Tbody, atom.Td, atom.Tfoot, atom.Th, atom.Thead, atom.Tr, atom.Ul:
		return true
	}
	return headingLevel(tag) > 0
}

// names returns what the page's author called an element: its classes, id and
// data-role, as lower-case words between hyphens. "postBody" becomes "-post-body-".
func names(n *html.Node) []string {
	var all []string
	for name := range strings.FieldsSeq(attr(n, "class") + " " + attr(n, "id") + " " + attr(n, "data-role")) {
		if strings.ContainsAny(name, ":[") { // a styling rule, not a name
			continue
		}
		words, previous := []rune{'-'}, '-'
		for _, r := range name + "-" {
			if (!unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(previous)) && words[len(words)-1] != '-' {
				words = append(words, '-')
			}
			if previous = r; unicode.IsLetter(r) {
				words = append(words, unicode.ToLower(r))
			}
		}
		all = append(all, string(words))
	}
	return all
}

// vocabulary is a set of words, and of pairs joined by a hyphen, to look for in
// an element's names.
type vocabulary map[string]bool

func newVocabulary(words string) vocabulary {
	v := vocabulary{}
	for word := range strings.FieldsSeq(words) {
		v[word] = true
	}
	return v
}

func (v vocabulary) inName(name string) bool {
	previous, start := 1, 1
	for end := 1; end < len(name); end++ {
		if name[end] == '-' {
			if v[name[start:end]] || v[name[previous:end]] {
				return true
			}
			previous, start = start, end+1
		}
	}
	return false
}

// describes ignores names that give a state or a topic, such as "has-sidebar".
func (v vocabulary) describes(n *html.Node) bool {
	return slices.ContainsFunc(names(n), func(name string) bool { return v.inName(name) && !stateWords.inName(name) })
}

var stateWords = newVocabulary("has with no not without is tag category enabled")
