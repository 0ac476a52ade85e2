package extract

import (
	"net/url"
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"backstory/internal/memory"
)

// HTML extracts a page's main content: blocks with blank lines between them,
// headings as Markdown "#" lines, fenced code, and one line for each list item or
// table row. Scripts, hidden elements and what was typed into the page are never
// read. pageURL may be empty.
func HTML(source, pageURL string) (Document, error) {
	if len(source) > MaxHTMLBytes {
		return Document{}, tooLarge("page", MaxHTMLBytes)
	}
	source = strings.ToValidUTF8(source, "\uFFFD")
	doc, ok := fromTree(source, pageURL)
	if !ok {
		doc = flatten(source)
	}
	if doc.Text == "" {
		return Document{}, memory.Errorf(memory.ErrNoText, "the page has no readable text")
	}
	doc.Title = oneLine(doc.Title, maxTitleRunes)
	return doc, nil
}

func fromTree(source, pageURL string) (doc Document, ok bool) {
	root := parseTree(source)
	if root == nil {
		return Document{}, false
	}
	body := find(root, isTag(atom.Body))
	if body == nil {
		return Document{}, false
	}
	meta := readMetadata(root)
	removeUnread(root)
	doc = Document{Title: meta.pageTitle(body), Description: meta.description()}
	doc.Text, doc.Method = mainContent(root, body, meta, pageURL)
	return doc, true
}

// removeUnread keeps the fallback for browsers without scripts only on pages that
// have little else.
func removeUnread(root *html.Node) {
	removeAll(root, func(n *html.Node) bool {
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

// mainContent chooses between the two routes. Readability looks for one run of
// prose, which is right for an article and loses most of anything else.
func mainContent(root, body *html.Node, meta metadata, pageURL string) (text, method string) {
	article := readArticle(root, pageURL)
	whole := render(body)
	removeFurniture(body)
	if thread := readThread(body, meta); thread != "" {
		return thread, MethodStructure
	}
	content := readContent(body, meta)
	switch {
	case content == "" && article == "":
		return whole, MethodStructure
	case article == "", content != "" && meta.isProduct(), !meta.isStory() && len(content) > len(article)*3/2:
		return content, MethodStructure
	}
	return article, MethodReadability
}

// readArticle returns "" if Readability finds nothing, fails, or would be slow:
// it goes over an element's content again for each element around it.
func readArticle(root *html.Node, pageURL string) (text string) {
	const affordable = 1_500_000
	if nestedCost(root, 1) > affordable {
		return ""
	}
	defer func() {
		if recover() != nil {
			text = ""
		}
	}()
	address, _ := url.Parse(pageURL) // nil will do
	parser := readability.NewParser()
	article, err := parser.ParseDocument(root, address)
	if err != nil || article.Node == nil {
		return ""
	}
	return render(article.Node)
}

func nestedCost(n *html.Node, depth int) int {
	cost := depth * (1 + len(n.Data)/64)
	for child := range n.ChildNodes() {
		cost += nestedCost(child, depth+1)
	}
	return cost
}
