package extract

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	postWords   = newVocabulary("post message msg comment reply answer")
	bodyWords   = newVocabulary("body content text message")
	joinedWords = newVocabulary("postbody postcontent posttext postmsg messagebody messagetext commtext usertext cooked")
	authorWords = newVocabulary("author username user-name creator poster nickname")
	dateWords   = newVocabulary("date time timestamp")
)

// postKind returns the name that marks n as the text of a post, or "".
func postKind(n *html.Node) string {
	if attr(n, "itemprop") == "text" || attr(n, "itemprop") == "commentText" {
		return "itemprop"
	}
	for _, name := range names(n) {
		if joinedWords.inName(name) {
			return name
		}
		last := strings.LastIndex(name[:len(name)-1], "-")
		if last > 0 && postWords.inName(name[:last+1]) && bodyWords.inName(name[last:]) {
			return name
		}
	}
	return ""
}

// readThread renders a discussion as its posts, each under its author and date.
// It returns "" for other pages, such as an article with comments below it.
func readThread(body *html.Node, meta metadata) string {
	sizes := measure(body)
	posts := findPosts(body, sizes)
	if len(posts) == 0 || len(posts) == 1 && !meta.isDiscussion() || meta.isProduct() {
		return ""
	}
	holds := map[*html.Node]int{} // how many posts are below each element
	total := 0
	for _, post := range posts {
		total += sizes[post].prose
		for n := post; n != nil; n = n.Parent {
			holds[n]++
		}
	}
	opening, openingProse := proseBefore(posts[0], sizes)
	const longestIntroduction = 600
	if !meta.isDiscussion() && (openingProse > longestIntroduction || total*2 < sizes[body].prose) {
		return ""
	}

	var parts []string
	if heading := find(body, isTag(atom.H1)); heading != nil && !slices.ContainsFunc(posts, func(p *html.Node) bool { return within(heading, p) }) {
		parts = append(parts, render(heading))
	}
	parts = append(parts, render(opening...))
	said := map[string]bool{}
	for _, post := range posts {
		removeRepeatedQuotes(post, said)
		frame := post
		for frame != body && holds[frame.Parent] == 1 && frame.DataAtom != atom.Li {
			frame = frame.Parent
		}
		parts = append(parts, byline(frame, post, sizes), render(post))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

// removeRepeatedQuotes removes from a post its quotations of earlier ones, and adds
// its own text to said.
func removeRepeatedQuotes(post *html.Node, said map[string]bool) {
	walk(post, func(n *html.Node) bool {
		if n.DataAtom != atom.Blockquote {
			return true
		}
		repeated, all := 0, 0
		for d := range n.Descendants() {
			if text := strings.TrimSpace(d.Data); d.Type == html.TextNode {
				repeated, all = repeated+len(text)*btoi(said[text]), all+len(text)
			}
		}
		if repeated*2 > all {
			n.Parent.RemoveChild(n)
		}
		return false
	})
	for n := range post.Descendants() {
		if n.Type == html.TextNode {
			said[strings.TrimSpace(n.Data)] = true
		}
	}
}

// findPosts returns the elements of the kind that holds the most text. Of two
// kinds that hold about the same, the inner one has less around the words.
func findPosts(body *html.Node, sizes map[*html.Node]size) []*html.Node {
	var kinds []string
	posts, text, inside := map[string][]*html.Node{}, map[string]int{}, map[string]bool{}
	var visit func(*html.Node) bool
	visit = func(n *html.Node) bool {
		kind := postKind(n)
		if kind == "" || inside[kind] || sizes[n].text == 0 {
			return sizes[n].text > 0
		}
		if posts[kind] == nil {
			kinds = append(kinds, kind)
		}
		posts[kind], text[kind] = append(posts[kind], n), text[kind]+sizes[n].text-sizes[n].links
		inside[kind] = true
		walk(n, visit)
		inside[kind] = false
		return false
	}
	walk(body, visit)
	best := ""
	for _, kind := range kinds {
		if best == "" || text[kind] > text[best] || text[kind]*10 > text[best]*6 && within(posts[kind][0], posts[best][0]) {
			best = kind
		}
	}
	return posts[best]
}

func within(n, outer *html.Node) bool {
	for n != nil && n != outer {
		n = n.Parent
	}
	return n != nil
}

// proseBefore returns the prose that precedes the first post, which may be an
// opening post that is marked up differently from the replies.
func proseBefore(first *html.Node, sizes map[*html.Node]size) (blocks []*html.Node, prose int) {
	for n := first; n.Parent != nil; n = n.Parent {
		for before := n.PrevSibling; before != nil; before = before.PrevSibling {
			s := sizes[before]
			if prose += s.prose; s.prose > 2*sentenceBytes && s.prose*2 > s.text && find(before, isTag(atom.H1)) == nil {
				blocks = append(blocks, before)
			}
		}
	}
	slices.Reverse(blocks)
	return blocks, prose
}

// byline finds who wrote a post and when, in the frame around it.
func byline(frame, post *html.Node, sizes map[*html.Node]size) string {
	const longestLabel = 40
	var author, date, markedDate string
	walk(frame, func(n *html.Node) bool {
		if n == post || sizes[n].text == 0 {
			return false
		}
		if sizes[n].text <= longestLabel {
			switch {
			case markedDate == "" && n.DataAtom == atom.Time:
				markedDate = oneLine(render(n), longestLabel)
			case date == "" && dateWords.describes(n):
				date = oneLine(render(n), longestLabel)
			case author == "" && (attr(n, "itemprop") == "name" || attr(n, "rel") == "author" || authorWords.describes(n)):
				author, _, _ = strings.Cut(strings.TrimLeft(render(n), "#- "), "\n")
			}
		}
		return true
	})
	if date = cmp.Or(markedDate, date); author != "" && date != "" {
		return author + ", " + date
	}
	return author + date
}
