package library

import (
	"cmp"
	"maps"
	"slices"
	"time"
	"unicode/utf8"

	"backstory/internal/capture"
	"backstory/internal/memory"
	"backstory/internal/search"
)

const maxListedSites = 200

// SourceText is a source with all that it holds.
type SourceText struct {
	Source     memory.IndexedSource
	Selections []memory.Selection
	// PageStarts holds the character at which each PDF page begins.
	PageStarts []int
	Text       string
}

// Source returns one source with its text.
func (l *Library) Source(id string) (SourceText, error) {
	parent, err := l.parent(id)
	if err != nil {
		return SourceText{}, err
	}
	body, err := l.store.Body(id)
	if err != nil {
		return SourceText{}, err
	}
	source := SourceText{Source: l.indexed(parent), Selections: append([]memory.Selection{}, body.Selections...), Text: body.Text}
	offset, characters := 0, 0
	for _, start := range body.PageStarts {
		offset, characters = start, characters+utf8.RuneCountInString(body.Text[offset:start])
		source.PageStarts = append(source.PageStarts, characters)
	}
	return source, nil
}

// LookUp returns an address's source if it is saved, and the rule by which
// automatic capture skips it if there is one.
func (l *Library) LookUp(address string) (*memory.IndexedSource, *memory.Skip) {
	skip := capture.Skip(l.Settings().Capture, address, time.Now())
	if identity, _, err := memory.PageIdentity(address); err == nil {
		if parent := l.sources.Get(memory.ContextID(identity)); parent != nil {
			return new(l.indexed(parent)), skip
		}
	}
	return nil, skip
}

// SourceList is some of the library's sources, and what all of them can be filtered by.
type SourceList struct {
	Sources           []memory.IndexedSource
	Total             int
	Sites, Categories []string
}

// Sources lists the newest sources that match; a limit of 0 lists them all.
// With failed, it lists only those whose embedding was given up.
func (l *Library) Sources(filters memory.SourceFilters, failed bool, limit int) (SourceList, error) {
	if err := cmp.Or(filters.Check(), checkLimit(limit)); err != nil {
		return SourceList{}, err
	}
	var parents []*search.Parent
	sites, categories := map[string]int{}, map[string]int{}
	for parent := range l.sources.All() {
		if parent.Cached {
			continue
		}
		sites[parent.Site]++
		categories[parent.Category]++
		if filters.Match(&parent.Source) && (!failed || l.queue.failure(parent.ContextID) != "") {
			parents = append(parents, parent)
		}
	}
	delete(sites, "")
	slices.SortFunc(parents, func(a, b *search.Parent) int {
		return cmp.Or(b.SavedAt.Compare(a.SavedAt), cmp.Compare(a.ContextID, b.ContextID))
	})
	list := SourceList{
		Sources: []memory.IndexedSource{}, Total: len(parents),
		Sites: commonest(sites)[:min(len(sites), maxListedSites)], Categories: commonest(categories),
	}
	for _, parent := range parents[:min(cmp.Or(limit, len(parents)), len(parents))] {
		list.Sources = append(list.Sources, l.indexed(parent))
	}
	return list, nil
}

func commonest(counts map[string]int) []string {
	names := slices.AppendSeq([]string{}, maps.Keys(counts))
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	return names
}

func (l *Library) parent(id string) (*search.Parent, error) {
	if parent := l.sources.Get(id); parent != nil {
		return parent, nil
	}
	return nil, memory.NoSuchSource(id)
}

func (l *Library) indexed(parent *search.Parent) memory.IndexedSource {
	return memory.IndexedSource{Source: parent.Source, Embedded: parent.Vectors.Len(), Failure: l.queue.failure(parent.ContextID)}
}

// keptSources yields the library's own sources, without the cached documents.
// The loop's body must not call back into l.sources.
func (l *Library) keptSources(yield func(*memory.Source) bool) {
	for parent := range l.sources.All() {
		if !parent.Cached && !yield(&parent.Source) {
			return
		}
	}
}
