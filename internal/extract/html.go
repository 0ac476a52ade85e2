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
	if len(source) > maxHTMLBytes {
		return Document{}, tooLarge("page", maxHTMLBytes)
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
	meta := readMetadata(root)
	removeUnread(root)
	body := find(root, isTag(atom.Body))
	if body == nil { // a frame set, or a page that is all one editor
		return Document{}, true
	}
	doc = Document{Title: meta.pageTitle(body), Description: meta.description()}
	doc.Text, doc.Method = mainContent(root, body, meta, pageURL)
	return doc, true
}

// mainContent chooses between the two routes. Readability looks for one run of
// prose, which is right for an article and loses most of anything else.
func mainContent(root, body *html.Node, meta metadata, pageURL string) (text, method string) {
	article, whole := readArticle(root, meta, pageURL), render(body)
	removeFurniture(body, meta)
	if thread := readThread(body, meta); thread != "" {
		return thread, MethodStructure
	}
	content := readContent(body, meta)
	switch {
	case article != "" && (content == "" || isArticle(article, content, meta)):
		return article, MethodReadability
	case content == "":
		return whole, MethodStructure
	}
	return content, MethodStructure
}

// isArticle asks how much more the structure may hold before it is believed: a lot
// on a page that calls itself a story, and nothing on one built like a manual.
func isArticle(article, content string, meta metadata) bool {
	const (
		manualSections  = 4
		shortestArticle = 500 // Readability's own bar, below which it guesses
	)
	excess := float64(len(content)) / float64(len(article))
	switch {
	case meta.isProduct():
		return excess < 0.5
	case meta.isStory():
		return excess < 3
	case strings.Contains(content, "\n```"), len(article) < shortestArticle:
		return excess < 0.8
	case meta.tags["og:type"] == "article":
		return excess < 2.5
	case strings.Count(content, "\n#") >= manualSections:
		return excess < 1
	}
	return excess < 1.6
}

// readArticle returns "" if Readability finds nothing, fails, or would be slow:
// it goes over an element's content again for each element around it.
func readArticle(root *html.Node, meta metadata, pageURL string) (text string) {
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
	parser.KeepClasses = true
	article, err := parser.ParseDocument(root, address)
	if err != nil || article.Node == nil {
		return ""
	}
	walk(article.Node, func(n *html.Node) bool {
		n.DataAtom = atom.Lookup([]byte(n.Data)) // Readability names elements without setting this
		return true
	})
	removeMinor(article.Node, func(n *html.Node) bool {
		return isFurniture(n) || meta.isStory() && (n.DataAtom == atom.Figcaption || creditWords.describes(n))
	})
	return render(article.Node)
}

func nestedCost(n *html.Node, depth int) int {
	cost := depth * (1 + len(n.Data)/64)
	for child := range n.ChildNodes() {
		cost += nestedCost(child, depth+1)
	}
	return cost
}
