package library

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/prompt"
	"backstory/internal/search"
	"backstory/internal/store"
	"backstory/internal/vector"
)

const (
	passagesPerResult = 3
	maxSourceResults  = 1000

	researchSources  = 12
	researchPassages = 24
	maxQuestionBytes = 64 << 10
	openingBytes     = 1000
	// relatedFrom is the cosine from which a passage is about what was asked.
	relatedFrom = 0.33
)

// SourceQuery describes a search over sources.
type SourceQuery struct {
	Query
	Filters memory.SourceFilters
	// AsYouType completes the last word. RelevantOnly leaves out weak results.
	AsYouType, RelevantOnly bool
}

// SearchSources returns each matching source once, with its best passages.
func (l *Library) SearchSources(ctx context.Context, query SourceQuery) ([]memory.FoundSource, error) {
	evidence, err := l.findPassages(ctx, query, passagesPerResult, 0)
	results := make([]memory.FoundSource, len(evidence))
	for i, e := range evidence {
		results[i] = e.FoundSource
	}
	return results, err
}

// Research packs what the library has on a question into one prompt.
func (l *Library) Research(ctx context.Context, question string, filters memory.SourceFilters) (memory.Research, error) {
	switch question = strings.TrimSpace(question); {
	case question == "":
		return memory.Research{}, memory.Errorf(memory.ErrInvalid, "research needs a question in query")
	case len(question) > maxQuestionBytes:
		return memory.Research{}, memory.Errorf(memory.ErrTooLarge, "a question holds up to %d kB", maxQuestionBytes>>10)
	}
	query := SourceQuery{Query: Query{Text: question, Limit: researchSources}, Filters: filters, RelevantOnly: true}
	evidence, err := l.findPassages(ctx, query, researchPassages, openingBytes)
	if err != nil {
		return memory.Research{}, err
	}
	return prompt.Research(question, evidence), nil
}

// findPassages searches, and reads the text of the chunks that it found, and
// so many bytes of each source's opening.
func (l *Library) findPassages(ctx context.Context, query SourceQuery, passages, opening int) ([]prompt.Evidence, error) {
	if err := query.Filters.Check(); err != nil {
		return nil, err
	}
	defer l.queue.overtake()()
	engine, release := l.useEngine()
	defer release()
	typed := query.Text
	if err := query.prepare(engine); err != nil {
		return nil, err
	}
	terms := keyword.QueryTerms(query.Text)
	if word, ok := keyword.LoneHanWord(terms); ok {
		terms = []string{word}
	} else if query.AsYouType && strings.HasSuffix(typed, query.Text) {
		terms, _ = l.chunkKeywords.Complete(query.Text) // the search reports a damaged index
	}
	hits := l.sources.Search(search.SourceQuery{
		Terms: terms, Embed: func() vector.Vector { return query.embed(ctx, engine) },
		Mode: query.Mode, Filters: query.Filters, Limit: min(query.Limit, maxSourceResults), Chunks: passages,
	})
	if query.RelevantOnly {
		hits = search.Relevant(hits, relatedFrom)
	}

	evidence, errs := make([]prompt.Evidence, len(hits)), make([]error, len(hits))
	search.InParallel(len(hits), func(i int) { evidence[i], errs[i] = l.evidenceOf(hits[i], terms, opening) })
	return slices.DeleteFunc(evidence, func(e prompt.Evidence) bool { return len(e.Matches) == 0 }), cmp.Or(errs...)
}

// evidenceOf gives nothing for a source that is deleted or unreadable, so that the others still count.
func (l *Library) evidenceOf(hit search.SourceHit, terms []string, openingBytes int) (prompt.Evidence, error) {
	keys := make([]memory.ChunkKey, len(hit.Chunks))
	for i, c := range hit.Chunks {
		keys[i] = c.Key
	}
	excerpts, opening, err := l.store.Excerpts(hit.ContextID, keys, openingBytes)
	if errors.Is(err, memory.ErrNotFound) || errors.Is(err, memory.ErrDamaged) {
		return prompt.Evidence{}, nil
	}
	return prompt.Evidence{
		FoundSource: memory.FoundSource{Source: hit.Source, Score: hit.Score, Matches: passagesOf(hit, excerpts, terms)},
		Opening:     strings.ToValidUTF8(opening, ""),
	}, err
}

// passagesOf leaves out chunks that an edit has removed since the search.
func passagesOf(hit search.SourceHit, excerpts []store.Excerpt, terms []string) []memory.Passage {
	passages := make([]memory.Passage, len(hit.Chunks))
	for _, e := range excerpts {
		rank := slices.IndexFunc(hit.Chunks, func(found search.ChunkHit) bool { return found.Key == e.Key })
		passages[rank] = memory.Passage{
			ChunkID: memory.ChunkID(hit.ContextID, e.Key), Text: e.Text, Score: hit.Chunks[rank].Score, Page: e.Page,
			Range:      memory.Range{Start: e.Characters, End: e.Characters + utf8.RuneCountInString(e.Text)},
			Highlights: search.Highlights(e.Text, terms),
		}
	}
	return slices.DeleteFunc(passages, func(p memory.Passage) bool { return p.ChunkID == "" })
}
