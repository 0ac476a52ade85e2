package library

import (
	"context"
	"slices"
	"strings"
	"time"

	"backstory/internal/extract"
	"backstory/internal/memory"
	"backstory/internal/search"
	"backstory/internal/store"
)

// A cached document is a source that the user attached but never saved. It is
// chunked and embedded like any other, and seen only by its id.
const (
	cacheLifetime = 7 * 24 * time.Hour
	maxCacheBytes = 100_000_000
)

// Document is something that can be attached to a conversation.
type Document struct {
	Source  memory.IndexedSource
	Piece   memory.Piece
	Outcome memory.Outcome
}

// OpenDocument makes a page, or a selection from it, attachable without adding
// it to the library. The library's own source serves if it has the same text.
func (l *Library) OpenDocument(ctx context.Context, page Page) (Document, error) {
	keptID, cachedID, err := page.identify()
	if err != nil {
		return Document{}, err
	}
	id := cachedID
	if kept := l.sources.Get(keptID); kept != nil && l.holds(kept, page) {
		id = keptID
	}
	page.cached, page.Automatic = id == cachedID, true
	document, err := l.openDocument(ctx, id, page)
	if err != nil {
		return document, err
	}
	if kept := l.sources.Get(keptID); page.Selection == nil && kept != nil && kept.Checksum == document.Source.Checksum {
		document.Source, document.Piece.ContextID = l.indexed(kept), keptID
	}
	return document, l.trimCache(time.Now(), maxCacheBytes)
}

// holds reports whether a source has a page's text, or that of its selection.
func (l *Library) holds(kept *search.Parent, page Page) bool {
	if page.Selection == nil {
		return kept.Input == page.digest()
	}
	body, err := l.store.Body(kept.ContextID)
	return err == nil && strings.Contains(squeeze(body.Text), squeeze(page.Selection.Text))
}

func (l *Library) openDocument(ctx context.Context, id string, page Page) (Document, error) {
	defer l.pages.lock(id)()
	outcome, err := l.savePage(ctx, id, page)
	if err != nil {
		return Document{}, err
	}
	document := Document{l.indexed(l.sources.Get(id)), memory.Piece{ContextID: id, Type: memory.FullDocument}, outcome}
	if page.Selection == nil {
		return document, nil
	}
	body, err := l.store.Body(id)
	quote, _ := extract.Text(page.Selection.Text)
	for _, selection := range body.Selections {
		if selection.Text == strings.TrimSpace(quote.Text) {
			document.Piece.Type, document.Piece.SelectionID = memory.TextSelection, selection.ID
		}
	}
	return document, err
}

// trimCache removes the cached documents that have expired, and then the
// oldest, until the rest fit in maxBytes.
func (l *Library) trimCache(now time.Time, maxBytes int) error {
	var cached []*search.Parent
	for parent := range l.sources.All() {
		if parent.Cached {
			cached = append(cached, parent)
		}
	}
	slices.SortFunc(cached, func(a, b *search.Parent) int { return b.SavedAt.Compare(a.SavedAt) })
	bytes := 0
	for _, parent := range cached {
		// More than a document takes compressed, with its vectors and postings.
		if bytes += 4*parent.Tokens + 400*parent.Chunks; bytes > maxBytes || now.Sub(parent.SavedAt) > cacheLifetime {
			unvisited := func(now *search.Parent) bool { return now.SavedAt.Equal(parent.SavedAt) }
			if err := l.expireSource(parent.ContextID, unvisited); err != nil {
				return err
			}
		}
	}
	return nil
}

// cachedAs returns the cached document that would have this id in the library, or nil.
func (l *Library) cachedAs(id string) *search.Parent {
	for parent := range l.sources.All() {
		if parent.Cached {
			if keptID, _, _ := (&Page{URL: parent.URL}).identify(); keptID == id {
				return parent
			}
		}
	}
	return nil
}

// uncache removes the cached document at an address, if there is one.
func (l *Library) uncache(address string) error {
	_, cachedID, _ := (&Page{URL: address}).identify()
	return l.expireSource(cachedID, func(*search.Parent) bool { return true })
}

// keep moves what a piece needs from the cache into the library, and returns
// the piece as it is there. A page that was saved later than it was cached stays.
func (l *Library) keep(piece memory.Piece) (memory.Piece, error) {
	cached := l.sources.Get(piece.ContextID)
	if cached == nil || !cached.Cached {
		return piece, nil
	}
	body, err := l.store.Body(piece.ContextID)
	if err != nil {
		return piece, err
	}
	page := Page{URL: cached.URL}
	if piece.ContextID, _, err = page.identify(); err != nil {
		return piece, err
	}
	piece.ChunkID = strings.Replace(piece.ChunkID, cached.ContextID, piece.ContextID, 1)
	defer l.pages.lock(piece.ContextID)()
	next, old, err := l.revisionOf(piece.ContextID)
	if err != nil {
		return piece, err
	}
	savedSince := next.pageText != "" && next.record.Kind != memory.KindBookmark && next.record.SavedAt.After(cached.SavedAt)
	if savedSince && piece.Type != memory.TextSelection {
		return piece, l.revisit(piece.ContextID, page)
	}

	if piece.Type != memory.TextSelection || next.record.Title == "" {
		next.record = store.SourceRecord{Source: cached.Source, Provisional: cached.Provisional}
		next.record.ContextID = piece.ContextID
	}
	if piece.Type != memory.TextSelection {
		next.pageText, next.pageStarts, next.record.Input = body.Text[:body.PageEnd], body.PageStarts, cached.Input
	}
	for _, selection := range body.Selections {
		if selection.ID == piece.SelectionID && !slices.ContainsFunc(next.selections, func(s memory.Selection) bool { return s.ID == selection.ID }) {
			if next.selections = append(next.selections, selection); next.pageText == "" {
				// The rest of the page was not asked for, so nothing may describe it.
				next.record.Kind = memory.KindSelection
				next.describe(next.record.Title, "", next.selections[0].Text)
			}
		}
	}
	return piece, l.commit(next, old, page)
}
