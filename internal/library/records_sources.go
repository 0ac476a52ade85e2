package library

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"backstory/internal/archive"
	"backstory/internal/extract"
	"backstory/internal/memory"
	"backstory/internal/store"
)

func (l *Library) exportSources(write func(any) error) error {
	var ids []string
	for source := range l.keptSources {
		ids = append(ids, source.ContextID)
	}
	slices.Sort(ids)
	for _, id := range ids {
		source, found, err := l.archivedSource(id)
		if found && err == nil {
			err = write(source)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// archivedSource locks the page, so that the record and the text belong together.
func (l *Library) archivedSource(id string) (_ archive.Source, found bool, _ error) {
	defer l.pages.lock(id)()
	parent := l.sources.Get(id)
	if parent == nil {
		return archive.Source{}, false, nil
	}
	body, err := l.store.Body(id)
	return archive.Source{
		Source: parent.Source, Provisional: parent.Provisional,
		Text: body.Text[:body.PageEnd], PageStarts: body.PageStarts, Selections: body.Selections,
	}, true, err
}

func (r *importRun) restoreSource(source archive.Source) error {
	if source.Cached {
		r.report.Skip(source.Title, "was attached to a chat, and never saved")
		return nil
	}
	page := Page{URL: source.URL, Kind: source.Kind}
	id, _, err := page.identify()
	if err = cmp.Or(err, checkArchived(source)); err != nil {
		return err
	}
	source.ContextID, source.URL, source.Kind = id, page.URL, cmp.Or(source.Kind, memory.KindPage)
	source.SavedAt = cmp.Or(source.SavedAt, memory.Now())
	if saved := r.sources.Get(source.ContextID); saved != nil && saved.Kind != memory.KindBookmark || r.isWaiting(source.ContextID) {
		r.report.SkipPresent(source.Title)
		return nil
	}
	if r.sourceLeftOut(source.Title, source.ContextID) {
		return nil
	}
	return r.addSource(revision{
		record:   store.SourceRecord{Source: source.Source, Provisional: source.Provisional},
		pageText: source.Text, pageStarts: source.PageStarts, selections: source.Selections,
	})
}

// checkArchived holds a source from a file to the limits that saving a page keeps.
func checkArchived(source archive.Source) error {
	selected := 0
	for _, s := range source.Selections {
		selected += len(s.ID) + len(s.Text) + len(s.Prefix) + len(s.Suffix)
	}
	outside := func(start int) bool {
		return start < 0 || start > len(source.Text) || start < len(source.Text) && !utf8.RuneStart(source.Text[start])
	}
	switch {
	case strings.TrimSpace(source.Text) == "" && len(source.Selections) == 0:
		return memory.Errorf(memory.ErrNoText, "the source has no text")
	case !slices.IsSorted(source.PageStarts) || slices.ContainsFunc(source.PageStarts, outside):
		return memory.Errorf(memory.ErrDamaged, "the record is damaged: its pageStarts do not fit its text")
	case len(source.Text) > extract.MaxTextBytes || len(source.PageStarts) > extract.MaxPDFPages ||
		len(source.Selections) > maxSelections || selected > 2*maxSelectionBytes ||
		len(source.Title+source.Description+source.Summary+source.Category+source.Method) > maxSmallField:
		return memory.Errorf(memory.ErrTooLarge, "the source is larger than Backstory keeps")
	}
	return nil
}
