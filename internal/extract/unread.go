package extract

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// removeUnread removes what no reader sees, and unfolds what one can open. The
// fallback for browsers without scripts stays only on pages that have little else.
func removeUnread(root *html.Node) {
	openable := map[string]bool{}
	walk(root, func(n *html.Node) bool {
		if id := attr(n, "aria-controls"); id != "" {
			openable[id] = true
		}
		return true
	})
	removeAll(root, func(n *html.Node) bool {
		if openable[attr(n, "id")] {
			n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "hidden" || a.Key == "style" || a.Key == "aria-hidden" })
		}
		return neverRead(n.DataAtom, n.Attr) || isHidden(n.DataAtom, n.Attr) || isPermalink(n)
	})
	sizes := measure(root)
	fallback := 0
	walk(root, func(n *html.Node) bool {
		if n.DataAtom == atom.Noscript {
			fallback += sizes[n].text
		}
		return n.DataAtom != atom.Noscript
	})
	const longestNotice = 200 // "Please enable JavaScript"
	needed := fallback > longestNotice && fallback*2 > sizes[root].text
	removeAll(root, func(n *html.Node) bool {
		if n.DataAtom == atom.Noscript && needed {
			n.DataAtom, n.Data = atom.Div, "div"
		}
		return n.DataAtom == atom.Noscript
	})
}

func isPermalink(n *html.Node) bool {
	if n.DataAtom != atom.A || n.FirstChild == nil || n.FirstChild.Type != html.TextNode || n.FirstChild != n.LastChild {
		return false
	}
	mark := strings.TrimSpace(n.FirstChild.Data)
	return mark == "¶" || mark == "#" || mark == "§" || mark == "🔗"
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
