package importer

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"backstory/internal/memory"
)

const (
	maxBookmarks   = 250_000
	maxFolderDepth = 100
	// maxFolders and maxFolderPath bound what is kept of a bookmark's places.
	maxFolders    = 10
	maxFolderPath = 500
)

var bookmarksStart = pattern(`(?s)^[^<]{0,200}(?:<!--.*?-->\s*|<\?.*?>\s*)*<!doctype\s+netscape-bookmark-file`)

type bookmark struct {
	address, added, tags string
	title, description   strings.Builder
	folder               string
}

// readBookmarks gives each address one source, which names all of its folders.
func (r *reader) readBookmarks(text string) error {
	r.found("bookmarks")
	r.note("A bookmark has no page text: only its title, description, folders and tags are searchable until you save the page.")
	bookmarks, err := parseBookmarks(text)
	if err != nil {
		return err
	}
	var order []string
	copies := map[string][]*bookmark{}
	for _, b := range bookmarks {
		name := cmp.Or(strings.TrimSpace(b.title.String()), "untitled")
		switch identity, _, err := memory.PageIdentity(b.address); {
		case !strings.HasPrefix(strings.ToLower(b.address), "http"):
			r.report.Skip(name, "the bookmark is not a web address")
		case err != nil:
			r.report.Fail(name, err)
		case copies[identity] == nil:
			order, copies[identity] = append(order, identity), []*bookmark{b}
		default:
			r.report.Skip(name, "the same address is bookmarked twice")
			if len(copies[identity]) < maxFolders {
				copies[identity] = append(copies[identity], b)
			}
		}
	}
	for _, identity := range order {
		if err := r.source(bookmarkSource(copies[identity])); err != nil {
			return err
		}
	}
	return nil
}

func bookmarkSource(copies []*bookmark) Source {
	source := Source{Kind: memory.KindBookmark, URL: copies[0].address}
	var lines []string
	add := func(label, text string) {
		if text = strings.Join(strings.Fields(text), " "); text != "" && !slices.Contains(lines, label+text) {
			lines = append(lines, label+text)
		}
	}
	for _, b := range copies {
		add("", b.title.String())
		if added, ok := parseDate(b.added); ok && (source.Date.IsZero() || added.Before(source.Date)) {
			source.Date = added
		}
	}
	// A browser titles a nameless bookmark with its address, tokens and all.
	lines = slices.DeleteFunc(lines, func(title string) bool { return title == source.URL })
	if len(lines) == 0 {
		add("", memory.SiteOf(source.URL))
	}
	source.Title = strings.Join(lines[:min(len(lines), 1)], "")
	for _, b := range copies {
		add("", b.description.String())
		add("Folder: ", b.folder)
		add("Tags: ", strings.ReplaceAll(b.tags, ",", ", "))
	}
	source.Text = strings.Join(lines, "\n")
	return source
}

// parseBookmarks reads the Netscape format, whose DT, DD and P are never closed.
func parseBookmarks(text string) ([]*bookmark, error) {
	var all []*bookmark
	var last *bookmark // unless a folder came after it
	var folderName strings.Builder
	var into *strings.Builder
	paths := []string{""}
	for tokens := html.NewTokenizer(strings.NewReader(text)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.TextToken && into != nil {
			into.WriteString(token.Data)
		}
		opens := token.Type == html.StartTagToken
		if slices.Contains([]atom.Atom{atom.A, atom.H3, atom.Dd, atom.Dt, atom.Dl}, token.DataAtom) {
			into = nil
		}
		switch path := paths[len(paths)-1]; {
		case len(all) > maxBookmarks:
			return nil, memory.Errorf(memory.ErrTooLarge, "one import takes up to %d bookmarks; export them a folder at a time", maxBookmarks)
		case opens && token.DataAtom == atom.H3:
			folderName.Reset()
			into, last = &folderName, nil
		case opens && token.DataAtom == atom.A:
			last = &bookmark{
				address: strings.TrimSpace(attribute(token, "href")), folder: path,
				added: cmp.Or(attribute(token, "add_date"), attribute(token, "last_modified")), tags: attribute(token, "tags"),
			}
			all, into = append(all, last), &last.title
		case opens && token.DataAtom == atom.Dd && last != nil:
			into = &last.description
		case opens && token.DataAtom == atom.Dl:
			if len(paths) > maxFolderDepth {
				return nil, memory.Errorf(memory.ErrTooLarge, "the bookmarks' folders are nested more than %d deep", maxFolderDepth)
			}
			if name := strings.TrimSpace(folderName.String()); name != "" && len(path)+len(name) < maxFolderPath {
				path = strings.TrimPrefix(path+" / "+name, " / ")
			}
			paths = append(paths, path)
			folderName.Reset()
		case token.DataAtom == atom.Dl && len(paths) > 1:
			paths = paths[:len(paths)-1]
		}
	}
	if len(paths) > 1 {
		return nil, memory.Errorf(memory.ErrDamaged, "the bookmarks file is cut short; export it again")
	}
	return all, nil
}
