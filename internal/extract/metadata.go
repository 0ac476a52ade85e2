package extract

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// metadata is what a page declares about itself.
type metadata struct {
	title string            // of the title element
	tags  map[string]string // meta elements, by name or property
	types map[string]int    // how often each schema.org type is declared, in lower case
}

func readMetadata(root *html.Node) metadata {
	m := metadata{tags: map[string]string{}, types: map[string]int{}}
	walk(root, func(n *html.Node) bool {
		if itemType := attr(n, "itemtype"); itemType != "" {
			m.types[strings.ToLower(path.Base(itemType))]++
		}
		switch n.DataAtom {
		case atom.Title:
			m.title = cmp.Or(m.title, oneLine(textOf(n), maxTitleRunes))
		case atom.Meta:
			name := strings.ToLower(cmp.Or(attr(n, "property"), attr(n, "name")))
			m.tags[name] = cmp.Or(m.tags[name], oneLine(attr(n, "content"), maxDescriptionRunes))
		case atom.Script:
			var data any
			if attr(n, "type") == "application/ld+json" && json.Unmarshal([]byte(textOf(n)), &data) == nil {
				m.addTypes(data)
			}
		}
		return n.DataAtom != atom.Svg
	})
	return m
}

// addTypes counts the subjects of JSON-LD data, not the things that they mention.
func (m metadata) addTypes(data any) {
	switch data := data.(type) {
	case string:
		m.types[strings.ToLower(path.Base(data))]++
	case []any:
		for _, item := range data {
			m.addTypes(item)
		}
	case map[string]any:
		for _, key := range []string{"@type", "@graph", "mainEntity"} {
			m.addTypes(data[key])
		}
	}
}

func (m metadata) declares(types ...string) bool {
	for _, name := range types {
		if m.types[name] > 0 {
			return true
		}
	}
	return false
}

func (m metadata) isDiscussion() bool { return m.declares("discussionforumposting", "qapage") }

func (m metadata) isStory() bool {
	return m.declares("newsarticle", "blogposting", "reportagenewsarticle", "opinionnewsarticle", "analysisnewsarticle") ||
		m.tags["article:published_time"] != ""
}

func (m metadata) isProduct() bool {
	return strings.Contains(m.tags["og:type"], "product") || m.tags["product:price:amount"] != "" || m.declares("product", "productgroup") && !m.isStory()
}

func (m metadata) description() string {
	return cmp.Or(m.tags["description"], m.tags["og:description"], m.tags["twitter:description"])
}

var titleSeparators = []string{" | ", " - ", " – ", " — ", " · ", " :: "}

// pageTitle prefers the heading that the declared title repeats, which comes
// without the site's name.
func (m metadata) pageTitle(body *html.Node) string {
	site := m.tags["og:site_name"]
	declared := cmp.Or(m.tags["og:title"], m.title, m.tags["twitter:title"])
	if declared == site {
		declared = cmp.Or(m.title, declared)
	}
	var first, repeated string
	walk(body, func(n *html.Node) bool {
		if n.DataAtom != atom.H1 {
			return true
		}
		heading := oneLine(textOf(n), maxTitleRunes)
		first = cmp.Or(first, heading)
		rest, leads := strings.CutPrefix(declared, heading)
		separated := slices.ContainsFunc(titleSeparators, func(separator string) bool { return strings.HasPrefix(rest, separator) })
		if leads && heading != site && len(heading) > len(repeated) && (separated || len(heading) > len(rest)) {
			repeated = heading
		}
		return false
	})
	for _, separator := range titleSeparators {
		declared = strings.TrimSuffix(declared, separator+site)
	}
	return cmp.Or(repeated, declared, first)
}
