package library

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strings"

	"backstory/internal/importer"
	"backstory/internal/memory"
	"backstory/internal/overlap"
)

// importRun saves what the importer reads from one file, in batches.
type importRun struct {
	*Library
	ctx    context.Context
	report *memory.ImportReport
	// wasEmpty says that the library had no gem and no source at the start.
	wasEmpty bool
	// forgotten lets in what the user once deleted.
	forgotten bool

	newGems    []memory.Gem
	newSources []sourceChange
	newBytes   int
}

// Import saves a file's sources, or all of a Backstory archive, and proposes its
// facts for AddGems. A file that is refused changes nothing. After a cancel, what
// was saved stays, and importing the file again goes on from there. What the
// user once deleted stays out, unless forgotten asks for it.
func (l *Library) Import(
	ctx context.Context, file importer.File, forgotten bool, progress func(memory.ImportProgress),
) (memory.ImportReport, error) {
	stats := l.Stats()
	var report memory.ImportReport
	run := &importRun{Library: l, ctx: ctx, report: &report, wasEmpty: stats.Gems+stats.Sources == 0, forgotten: forgotten}
	if err := importer.Read(ctx, file, run, &report, progress); err != nil {
		return report, err
	}
	if err := run.flush(); err != nil {
		return report, err
	}
	run.keepNewFacts()
	report.Notes = append([]string{}, report.Notes...)
	if report.Reasons == nil {
		report.Reasons = []memory.ImportReason{}
	}
	if len(report.Facts) > 0 {
		return report, nil
	}
	return report, nothingImported("the "+cmp.Or(strings.Join(report.Formats, " and "), "file"), report.ImportCounts)
}

// nothingImported is nil if anything was saved, found to be there already, or kept out as forgotten.
func nothingImported(from string, counts memory.ImportCounts) error {
	if counts.Imported+counts.Present+counts.Forgotten > 0 {
		return nil
	}
	kind, causes := memory.ErrNoText, []string{}
	for _, reason := range counts.Reasons {
		if causes = append(causes, reason.String()); reason.Failed {
			kind = memory.ErrInvalid
		}
	}
	return memory.Errorf(kind, "nothing could be imported from %s: %s", from, cmp.Or(strings.Join(causes, ", "), "it is empty"))
}

// keepNewFacts leaves one of each fact that the library lacks. A fact that is
// hidden anywhere in the file is hidden.
func (r *importRun) keepNewFacts() {
	l, report := r.Library, r.report
	facts, places := []memory.Fact{}, map[string]int{}
	for _, fact := range report.Facts {
		key := overlap.Key(fact.Value)
		l.writing.Lock()
		_, present := l.gemIDs[key]
		l.writing.Unlock()
		switch place, repeated := places[key]; {
		case present:
			report.SkipPresent(fact.Value)
		case r.leftOut(fact.Value, gemDigest(fact.Value)):
		case repeated:
			report.Skip(fact.Value, "repeats an earlier fact")
			if fact.State == memory.Hidden {
				facts[place].State = memory.Hidden
			}
		default:
			places[key], facts = len(facts), append(facts, fact)
		}
	}
	report.Facts = facts
}

// Document implements importer.Sink.
func (r *importRun) Document(address string, data []byte) error {
	if identity, _, err := memory.PageIdentity(address); err == nil && r.sourceLeftOut(fileName(address), memory.ContextID(identity)) {
		return nil
	}
	source, outcome, err := r.SavePage(r.ctx, Page{URL: address, File: data})
	if err == nil {
		r.count(source.Title, outcome)
	}
	return err
}

// Source implements importer.Sink. A bookmark never replaces anything, and a
// conversation never replaces a later copy of itself.
func (r *importRun) Source(source importer.Source) error {
	page := Page{URL: source.URL, Title: source.Title, Batches: []string{source.Text}, Kind: source.Kind, SavedAt: source.Date}
	id, _, err := page.identify()
	if err != nil {
		return r.settle(source.Title, err)
	}
	if r.isWaiting(id) {
		if err := r.flush(); err != nil {
			return err
		}
	}
	switch saved := r.sources.Get(id); {
	case r.sourceLeftOut(source.Title, id):
		return nil
	case saved == nil:
		next := revision{}
		next.record.ContextID, next.record.URL, next.record.Input = id, page.URL, page.digest()
		next.record.SavedAt = cmp.Or(source.Date, memory.Now())
		if _, err := next.replacePage(r.ctx, page); err != nil {
			return r.settle(source.Title, err)
		}
		return r.addSource(next)
	case source.Kind == memory.KindBookmark, saved.Kind == source.Kind && saved.SavedAt.After(source.Date):
		r.report.SkipPresent(saved.Title)
		return nil
	}
	_, outcome, err := r.SavePage(r.ctx, page)
	if err == nil {
		r.count(source.Title, outcome)
	}
	return r.settle(source.Title, err)
}

// leftOut counts an item as skipped if the user once deleted it.
func (r *importRun) leftOut(item, digest string) bool {
	forgotten, err := r.store.Forgotten(digest)
	if err != nil {
		slog.Error("look up what was forgotten", "cause", err)
	}
	if forgotten && !r.forgotten {
		r.report.SkipForgotten(item)
	}
	return forgotten && !r.forgotten
}

func (r *importRun) sourceLeftOut(title, id string) bool {
	return r.sources.Get(id) == nil && r.leftOut(title, id)
}

func (r *importRun) count(item string, outcome memory.Outcome) {
	if outcome == memory.Unchanged {
		r.report.SkipPresent(item)
	} else {
		r.report.Imported++
	}
}

// settle counts an error that is one item's own, and returns any other.
func (r *importRun) settle(item string, err error) error {
	for _, kind := range []error{memory.ErrInvalid, memory.ErrTooLarge, memory.ErrNoText, memory.ErrDamaged} {
		if errors.Is(err, kind) {
			r.report.Fail(item, err)
			return nil
		}
	}
	return err
}

// flush commits the batches.
func (r *importRun) flush() error {
	gems, sources := r.newGems, r.newSources
	r.newGems, r.newSources, r.newBytes = nil, nil, 0
	if err := r.insertGems(gems, &r.report.ImportCounts); err != nil {
		return err
	}
	return r.insertSources(sources, &r.report.ImportCounts)
}
