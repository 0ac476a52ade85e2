package enrich_test

import (
	"fmt"
	"slices"
	"testing"

	"backstory/internal/embed"
	"backstory/internal/embed/embedtest"
	"backstory/internal/enrich"
	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/planner"
	"backstory/internal/search"
	"backstory/internal/vector"
)

// unrelated holds gems that bear on neither food nor coffee.
var unrelated = []string{
	"I drive a 2018 Volvo V60", "My laptop runs Debian", "I write Go at work", "I prefer tabs to spaces",
	"I'm learning Hungarian", "I play the trombone", "I love Wes Anderson films", "I read a lot of Terry Pratchett",
	"I support Celtic", "My brother is a locksmith", "I have a tortoise called Gerald", "I earn 71,000 a year",
	"I owe 4,000 on a credit card", "My pension is in index funds", "I see a counsellor on Mondays",
	"I am going through a separation", "I wear size 44 shoes", "I prefer aisle seats on planes",
	"I visited Peru in 2017", "I have a degree in geology", "I want to become a team lead", "I use an iPhone 13",
	"I sign my emails with my initials", "I collect old maps", "I knit scarves", "I play Civilization",
	"My favourite colour is teal", "I listen to bossa nova", "I have curly hair", "I hold an Irish passport",
	"I own a cordless drill", "My living room is painted ochre", "I keep my notes in Logseq", "I am 41",
	"I vote Green", "I learn best from worked examples", "I grow orchids", "I get seasick",
}

// library is an engine over real indexes, with gems labelled as when saved.
type library struct {
	enrich.Engine
	tb       testing.TB
	keywords *keyword.Index
	embed    planner.EmbedFunc
}

func withModel(tb testing.TB, values ...string) *library {
	return newLibrary(tb, planner.For(embed.DefaultModel), embedtest.Model(tb).Embed, values)
}

func newLibrary(tb testing.TB, local *planner.Local, embed planner.EmbedFunc, values []string) *library {
	tb.Helper()
	keywords, err := keyword.Open(tb.TempDir(), make([]byte, 32))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = keywords.Close() })
	gems := search.NewGems(keywords, func(err error) { tb.Error(err) })
	l := &library{enrich.Engine{Gems: gems, Planner: local}, tb, keywords, embed}
	if embed != nil {
		l.Embedder = planner.NewEmbedder(embed)
	}
	var entries []*search.Entry
	for _, value := range values {
		entries = append(entries, l.entry(value))
	}
	l.put(entries...)
	return l
}

func (l *library) entry(value string) *search.Entry {
	l.tb.Helper()
	entry := &search.Entry{Gem: memory.Gem{
		ID: fmt.Sprintf("%x", value), Value: value, State: memory.Default, AutoCollections: true, AutoType: true,
	}}
	var embedding []float32
	if l.embed != nil {
		embeddings, err := l.embed(l.tb.Context(), []string{value})
		if err != nil {
			l.tb.Fatal(err)
		}
		embedding, entry.Vector = embeddings[0], vector.Quantize(embeddings[0])
	}
	labels, facets := l.Planner.Describe(value, embedding)
	entry.Collections, entry.SemanticType, entry.Facets = labels.Collections, labels.SemanticType, facets
	return entry
}

func (l *library) put(entries ...*search.Entry) {
	l.tb.Helper()
	var docs []keyword.Doc
	for _, entry := range entries {
		l.Gems.Put(entry)
		docs = append(docs, entry.Doc())
	}
	if err := l.keywords.Apply(docs, nil, 0); err != nil {
		l.tb.Fatal(err)
	}
}

// save adds or replaces a gem after changing it.
func (l *library) save(value string, change func(*search.Entry)) {
	entry := l.entry(value)
	change(entry)
	l.put(entry)
}

// choose also checks what must hold of every answer.
func (l *library) choose(request enrich.Request) ([]memory.ChosenGem, memory.Trace) {
	l.tb.Helper()
	gems, trace, err := enrich.Choose(l.tb.Context(), request, l.Engine)
	if err != nil {
		l.tb.Fatal(err)
	}
	questions := slices.Compact(slices.Sorted(slices.Values(trace.SubQuestions)))
	if _, known := planner.KindLabel(trace.Intent.Kind); !known || len(questions) != 5 ||
		!slices.Contains(trace.Intent.SemanticTypes, memory.Constraint) {
		l.tb.Errorf("%.60q has the trace %+v", request.Prompt, trace)
	}
	if gems == nil || len(gems) > 8 {
		l.tb.Errorf("%.60q got %#v", request.Prompt, gems)
	}
	position, seen := 0, map[string]bool{}
	for _, gem := range gems {
		if step := gem.Position - position; step < 0 || step > 1 || gem.Position < 1 || gem.Position > 5 || gem.Reason == "" || seen[gem.ID] {
			l.tb.Errorf("%.60q got %+v after position %d", request.Prompt, gem, position)
		}
		position, seen[gem.ID] = gem.Position, true
	}
	return gems, trace
}

// values returns the text of the gems chosen for a prompt.
func (l *library) values(prompt string, history ...string) []string {
	l.tb.Helper()
	gems, _ := l.choose(enrich.Request{Prompt: prompt, History: history})
	var values []string
	for _, gem := range gems {
		values = append(values, gem.Value)
	}
	return values
}

func wantAll(t *testing.T, got []string, want ...string) {
	t.Helper()
	for _, value := range want {
		if !slices.Contains(got, value) {
			t.Errorf("%q is missing from %q", value, got)
		}
	}
}

func wantNone(t *testing.T, got []string, unwanted ...string) {
	t.Helper()
	for _, value := range unwanted {
		if slices.Contains(got, value) {
			t.Errorf("%q should not be in %q", value, got)
		}
	}
}
