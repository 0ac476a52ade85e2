package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	// furnitureWords name the parts of a site that surround any page's content.
	furnitureWords = newVocabulary(`nav navbar navigation menu megamenu submenu breadcrumb breadcrumbs pagination pager toolbar toc
		sidebar footer masthead site-header skip-link cookie cookies consent gdpr modal popup popover tooltip drawer dropdown
		share sharing social newsletter subscribe signup login advert advertisement ad ads sponsored promo
		related recommended recommendations similar upsell upsells cross-sell recently-viewed minicart mini-cart
		sr-only visually-hidden visuallyhidden screen-reader noprint editsection signature feedback`)
	// remarkWords name what visitors add below content that is not theirs.
	remarkWords = newVocabulary("comment comments commentlist respond review reviews testimonial testimonials")
	// creditWords name what goes with a story's pictures and its author.
	creditWords = newVocabulary("caption credit credits byline gallery slideshow copyright")
	// detailWords name what describes a product.
	detailWords = newVocabulary("product-description product-details specs specifications")
	// shopWords name what surrounds a product's description.
	shopWords = newVocabulary("cart carousel slider swiper gallery product-card shipping delivery payment wishlist rating")
)

func isFurniture(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Nav, atom.Aside, atom.Footer, atom.Dialog:
		return true
	case atom.Button:
		return attr(n, "aria-expanded") == "" // which titles a folded section
	}
	switch attr(n, "role") {
	case "navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog", "menu", "menubar", "toolbar", "tooltip":
		return true
	}
	// Folded paragraphs are marked as hidden too.
	return attr(n, "aria-hidden") == "true" && find(n, isTag(atom.P)) == nil || !isSection(n) && furnitureWords.describes(n)
}

// isSection reports an element whose id is likely made from its heading, and so
// says what it is about rather than what it is.
func isSection(n *html.Node) bool {
	if headingLevel(n.DataAtom) > 0 || n.DataAtom == atom.Dt {
		return true
	}
	return n.DataAtom == atom.Section && attr(n, "class") == "" || attr(n, "class") == "section"
}

// removeFurniture spares a product's details, which shops put in drawers and dialogs.
func removeFurniture(body *html.Node, meta metadata) {
	details := map[*html.Node]bool{}
	if meta.isProduct() {
		walk(body, func(n *html.Node) bool {
			if detailWords.describes(n) || attr(n, "itemprop") == "description" {
				for ; n != nil && !details[n]; n = n.Parent {
					details[n] = true
				}
			}
			return true
		})
	}
	removeMinor(body, func(n *html.Node) bool { return !details[n] && isFurniture(n) })
}

// removeMinor removes matching elements, but for those that hold the page's main
// element or most of its prose: names mislead, and wrappers borrow them.
func removeMinor(root *html.Node, match func(*html.Node) bool) {
	sizes := measure(root)
	holdsMain := map[*html.Node]bool{}
	for n := find(root, isMain); n != nil; n = n.Parent {
		holdsMain[n] = true
	}
	walk(root, func(n *html.Node) bool {
		if n.DataAtom == atom.Pre || n.DataAtom == atom.Code || sizes[n].text == 0 { // highlighters name words "comment"
			return false
		}
		if holdsMain[n] || sizes[n].prose*2 > sizes[root].prose || !match(n) {
			return true
		}
		n.Parent.RemoveChild(n)
		return false
	})
}

func isMain(n *html.Node) bool { return n.DataAtom == atom.Main || attr(n, "role") == "main" }

// readContent renders the element in which content most outweighs links and
// labels, without the lists of links inside it.
func readContent(body *html.Node, meta metadata) string {
	removeMinor(body, func(n *html.Node) bool {
		return !isSection(n) && (remarkWords.describes(n) || meta.isProduct() && shopWords.describes(n))
	})
	sizes := measure(body)
	best := body
	if main := find(body, isMain); main != nil && sizes[main].text > 0 && sizes[main].prose*3 >= sizes[body].prose {
		best = main
	}
	if s := sizes[best]; s.prose < 5*sentenceBytes && s.links*2 > s.text && !meta.isStory() && !meta.isProduct() {
		return render(best) // a listing, whose links are its content
	}
	walk(best, func(n *html.Node) bool {
		if sizes[n].worth > sizes[best].worth && isBlock(n.DataAtom) {
			best = n
		}
		return true
	})
	removeAll(best, func(n *html.Node) bool {
		s := sizes[n]
		return isBlock(n.DataAtom) && isLinkList(n) && s.prose == 0 && s.links*10 > s.text*7
	})
	if meta.isProduct() {
		return withoutRepeats(render(best))
	}
	return render(best)
}

// withoutRepeats drops the copies that a shop makes for each variant and screen
// size, and the headings that are left with nothing under them.
func withoutRepeats(text string) string {
	var kept []string
	seen := map[string]bool{}
	for block := range strings.SplitSeq(text, "\n\n") {
		if seen[block] && len(block) > labelBytes {
			continue
		}
		seen[block] = true
		if last := len(kept) - 1; last > 0 && strings.HasPrefix(kept[last], "##") && hashes(block) > 0 && hashes(block) <= hashes(kept[last]) {
			kept = kept[:last]
		}
		kept = append(kept, block)
	}
	return strings.Join(kept, "\n\n")
}

func hashes(block string) int { return len(block) - len(strings.TrimLeft(block, "#")) }

func isLinkList(n *html.Node) bool {
	return n.DataAtom == atom.Ul || n.DataAtom == atom.Ol || n.DataAtom == atom.Div || n.DataAtom == atom.Section || n.DataAtom == atom.Header
}
