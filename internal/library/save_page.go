package library

import (
	"cmp"
	"context"
	"time"

	"backstory/internal/capture"
	"backstory/internal/extract"
	"backstory/internal/memory"
	"backstory/internal/store"
	"backstory/internal/topic"
)

const maxDescriptionLength = 400

// revision is a source as it is about to be saved, before it is chunked.
type revision struct {
	record     store.SourceRecord
	pageText   string
	pageStarts []int
	selections []memory.Selection
}

// SavePage stores a page, or a selection from it, under the page's one source.
// On return it is durable and found by keyword, and its embedding is queued.
func (l *Library) SavePage(ctx context.Context, page Page) (memory.IndexedSource, memory.Outcome, error) {
	if page.Automatic {
		if skip := capture.Skip(l.Settings().Capture, page.URL, time.Now()); skip != nil {
			return memory.IndexedSource{}, "", memory.Errorf(memory.ErrSkipped, "%s", skip.Reason)
		}
	}
	id, _, err := page.identify()
	if err != nil {
		return memory.IndexedSource{}, "", err
	}
	defer l.pages.lock(id)()

	outcome, err := l.savePage(ctx, id, page)
	if err != nil {
		return memory.IndexedSource{}, "", err
	}
	l.summarizeLater(id, page, outcome)
	return l.indexed(l.sources.Get(id)), outcome, nil
}

// savePage runs with the page locked.
func (l *Library) savePage(ctx context.Context, id string, page Page) (memory.Outcome, error) {
	outcome, input := memory.Added, page.digest()
	if parent := l.sources.Get(id); parent != nil {
		if page.Selection == nil && (input == parent.Input || page.Kind == memory.KindBookmark) {
			return memory.Unchanged, l.revisit(id, page)
		}
		outcome = memory.Updated
	}
	next, old, err := l.revisionOf(id)
	if err != nil {
		return "", err
	}
	revise := next.replacePage
	if page.Selection != nil {
		revise = next.addSelection
	} else {
		next.record.Input = input
	}
	changed, err := revise(ctx, page)
	if err != nil {
		return "", err
	}
	if !changed {
		return memory.Unchanged, l.revisit(id, page)
	}
	return outcome, l.commit(next, old, page)
}

// revisionOf starts a revision from what is saved, if anything is.
func (l *Library) revisionOf(id string) (next revision, old memory.Body, err error) {
	parent := l.sources.Get(id)
	if parent == nil {
		next.record.ContextID, next.record.Automatic = id, true
		return next, old, nil
	}
	old, err = l.store.Body(id)
	return revision{parent.SourceRecord, old.Text[:old.PageEnd], old.PageStarts, old.Selections}, old, err
}

// commit chunks a revision, and saves it in place of the old body.
func (l *Library) commit(next revision, old memory.Body, page Page) error {
	engine, release := l.useEngine()
	defer release()
	next.record.URL = page.URL
	record, body := next.layOut(engine)
	record.SavedAt = cmp.Or(page.SavedAt.UTC(), memory.Now())
	record.Automatic, record.Cached = record.Automatic && page.Automatic, page.cached
	return l.saveSources(sourceChange{record, body, old})
}

// layOut chunks a revision, and returns its record with all that follows from its text and address.
func (r *revision) layOut(engine engine) (store.SourceRecord, memory.Body) {
	record, body := r.record, engine.compose(r.record.Title, r.pageText, r.pageStarts, r.selections)
	record.Site, record.Checksum = memory.SiteOf(record.URL), memory.Checksum(body.Text)
	record.Chunks, record.Pages, record.Tokens = len(body.Chunks), len(body.PageStarts), memory.EstimateTokens(body.Text)
	return record, body
}

// replacePage takes over the page's text, and keeps the selections.
func (r *revision) replacePage(ctx context.Context, page Page) (changed bool, err error) {
	doc, err := page.read(ctx)
	if err != nil || doc.Text == r.pageText && doc.Title == r.record.Title {
		return false, err
	}
	r.pageText, r.pageStarts = doc.Text, doc.PageStarts
	r.record.Kind, r.record.Method = page.kind(doc), doc.Method
	r.describe(doc.Title, doc.Description, page.firstBatch(doc.Text))
	return true, nil
}

func (r *revision) addSelection(ctx context.Context, page Page) (changed bool, err error) {
	before := len(r.selections)
	if r.selections, err = withSelection(ctx, r.selections, page); err != nil {
		return false, err
	}
	if r.record.Title == "" {
		r.record.Kind, r.record.Method = memory.KindSelection, extract.MethodText
		r.describe(cmp.Or(memory.Shorten(page.Title, maxTitleLength), memory.Shorten(fileName(page.URL), maxTitleLength), "Selection"), "", r.selections[0].Text)
	}
	return len(r.selections) > before, nil
}

// describe gives the parent what it takes from the first batch.
func (r *revision) describe(title, declared, firstBatch string) {
	opening, summary := extract.Summarize(title, firstBatch)
	r.record.Title, r.record.Summary = title, summary
	r.record.Description = memory.Shorten(cmp.Or(declared, opening), maxDescriptionLength)
	r.record.Category, r.record.Provisional = topic.ByWords(title+"\n"+firstBatch), true
}

// revisit writes nothing for an unchanged page, unless it is now saved by hand
// for the first time, its stay in the cache is renewed, or its embedding had
// been given up.
func (l *Library) revisit(id string, page Page) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	before := l.sources.Get(id)
	parent := *before
	parent.Automatic = parent.Automatic && page.Automatic
	if parent.Cached && time.Since(parent.SavedAt) > time.Hour {
		parent.SavedAt = memory.Now()
	}
	if parent.SourceRecord != before.SourceRecord {
		if err := l.store.Update(func(tx *store.Tx) { tx.PutSource(parent.SourceRecord) }); err != nil {
			return err
		}
		l.sources.Put(&parent)
	}
	return l.requeue(id)
}
