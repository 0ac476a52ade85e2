package library

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"backstory/internal/archive"
	"backstory/internal/extract"
	"backstory/internal/memory"
	"backstory/internal/store"
)

const (
	gemRecord = "gem"
	// maxSmallField bounds the text around a source's own, which every listing repeats.
	maxSmallField = 64 << 10
)

// recordType is one type of record in an archive.
type recordType struct {
	name   string
	export func(l *Library, write func(data any) error) error
	// restore counts the record in the run's report, or returns why it is not usable.
	restore func(r *importRun, data json.RawMessage) error
}

// recordTypes lists all that an archive holds, in its order. Settings come
// first, since their model decides how sources are chunked.
func recordTypes() []recordType {
	return []recordType{
		{
			"settings",
			func(l *Library, write func(any) error) error { return write(l.Settings()) },
			(*importRun).restoreSettings,
		},
		{
			gemRecord,
			func(l *Library, write func(any) error) error { return exportEach(l.gemsOldestFirst(), write) },
			decoded((*importRun).restoreGem),
		},
		{"source", (*Library).exportSources, decoded((*importRun).restoreSource)},
		{"preset", exportMap((*store.Store).Presets), decoded((*importRun).restoreBundle)},
		{"bundle", exportMap((*store.Store).Bundles), decoded((*importRun).restoreBundle)},
		{"receipt", (*Library).exportReceipts, decoded((*importRun).restoreReceipt)},
		{"proposal", exportMap((*store.Store).Proposals), decoded((*importRun).restoreProposal)},
	}
}

func decoded[T any](restore func(*importRun, T) error) func(*importRun, json.RawMessage) error {
	return func(r *importRun, data json.RawMessage) error {
		var record T
		if err := decodeRecord(data, &record); err != nil {
			return err
		}
		return restore(r, record)
	}
}

func decodeRecord(data json.RawMessage, into any) error {
	if err := json.Unmarshal(data, into); err != nil {
		return memory.Errorf(memory.ErrDamaged, "the record is damaged: %w", err)
	}
	return nil
}

// Record implements importer.Sink. What the library already has is never overwritten.
func (r *importRun) Record(record archive.Record) error {
	for _, t := range recordTypes() {
		if t.name == record.Type {
			return r.settle("a "+t.name+" record", t.restore(r, record.Data))
		}
	}
	r.report.Skip(record.Type, "a type of record that needs a newer Backstory")
	return nil
}

// restoreSettings leaves a library that is in use as its owner set it.
func (r *importRun) restoreSettings(data json.RawMessage) error {
	var restored memory.Settings
	own, err := json.Marshal(r.Settings())
	if err = cmp.Or(err, decodeRecord(own, &restored), decodeRecord(data, &restored)); err != nil {
		return err
	}
	switch archived, _ := json.Marshal(restored); {
	case bytes.Equal(archived, own):
		r.report.SkipPresent("settings")
		return nil
	case !r.wasEmpty:
		r.report.Skip("settings", "settings are restored only into an empty library")
		return nil
	}
	// An archive may be someone else's, and must not start sending anything.
	restored.LLM.Answers, restored.LLM.Planner, restored.LLM.Summaries = false, false, false
	apply := func(settings *memory.Settings) error {
		*settings = restored
		return nil
	}
	if err := r.UpdateSettings(apply); err != nil {
		// The other machine's model may be out of reach, which need not cost the rest.
		restored.Model, restored.ModelFolder = r.Settings().Model, r.Settings().ModelFolder
		if err := r.UpdateSettings(apply); err != nil {
			return err
		}
		r.report.Notes = append(r.report.Notes, fmt.Sprintf("The archive's embedding model was not taken over: %v.", err))
	}
	if restored.LLM.Provider != memory.NoProvider {
		r.report.Notes = append(r.report.Notes, fmt.Sprintf("The archive names a language model (%s), which is left switched off. "+
			"To use it, enter its key if it needs one, and turn it on in Settings.", strings.TrimSpace(string(restored.LLM.Provider)+" "+restored.LLM.BaseURL)))
	}
	r.report.Imported++
	return nil
}

var plainID = regexp.MustCompile(`^[\w-]{1,64}$`)

// checkedGem tidies a whole gem that comes from outside, or refuses it.
func checkedGem(gem memory.Gem) (memory.Gem, error) {
	checked, err := gemOf(memory.Fact{
		Value: gem.Value, Collections: gem.Collections, SemanticType: gem.SemanticType, State: gem.State,
		CreatedAt: gem.CreatedAt, UpdatedAt: gem.UpdatedAt,
	}, memory.Now())
	if err != nil {
		return gem, err
	}
	if !plainID.MatchString(gem.ID) || len(strings.Join(slices.Concat(gem.MutedFor, gem.MayReplace), "   ")+gem.ReplacedBy) > maxSmallField {
		return gem, memory.Errorf(memory.ErrDamaged, "the record is damaged: its id, or an id that it refers to, is not usable")
	}
	gem.Value, gem.Collections, gem.State = checked.Value, checked.Collections, checked.State
	gem.CreatedAt, gem.UpdatedAt = checked.CreatedAt, checked.UpdatedAt
	gem.AutoCollections, gem.AutoType = gem.AutoCollections || checked.AutoCollections, gem.AutoType || checked.AutoType
	return gem, nil
}

func (r *importRun) restoreGem(gem memory.Gem) error {
	gem, err := checkedGem(gem)
	if err != nil {
		return err
	}
	if r.gems.Get(gem.ID) == nil && r.leftOut(gem.Value, gemDigest(gem.Value)) {
		return nil
	}
	if r.newGems = append(r.newGems, gem); len(r.newGems) < gemsPerCommit {
		return nil
	}
	return r.flush()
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
