package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"backstory/internal/client"
	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

func searchSources(h *hosttest.Host, query string, mode memory.SearchMode) []memory.FoundSource {
	h.Helper()
	return hosttest.Call(h, wire.SearchSources, wire.SearchSourcesParams{Query: query, Mode: mode}).Results
}

// manual returns a text of many distinct sections.
func manual(sections int) string {
	var text strings.Builder
	for i := range sections {
		fmt.Fprintf(&text, "## Valve %d\n\n%s\n\n", i, strings.Repeat(fmt.Sprintf("Turn the café’s valve %d slowly until the gauge settles. ", i), 10))
	}
	return text.String()
}

func slice(text string, r memory.Range) string { return string([]rune(text)[r.Start:r.End]) }

func TestOnePageIsOneSourceAndAnEditEmbedsOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	text := manual(12) + "## Note\n\nThe zyzzyva nests here."
	index := func(url, text string) wire.IndexReply {
		return hosttest.Call(h, wire.IndexSource, wire.IndexParams{URL: url, Title: "Manual", Text: &text})
	}
	first := index("https://example.org/post", text)
	h.Settle()
	for _, url := range []string{"https://example.org/post#notes", "https://example.org/post?utm_source=x"} {
		if again := index(url, text); again.ContextID != first.ContextID || again.Outcome != memory.Unchanged || again.Source.Embedded != first.Source.Chunks {
			t.Errorf("%s: %+v", url, again)
		}
	}
	index("https://example.org/watch?v=A", "One video")
	index("https://example.org/watch?v=B", "Another video")

	edited := index("https://example.org/post", strings.Replace(text, "zyzzyva", "quokka", 1))
	if edited.Outcome != memory.Updated || edited.Source.Embedded < edited.Source.Chunks-2 || edited.Source.Chunks < 10 {
		t.Errorf("the edit kept %d of %d vectors", edited.Source.Embedded, edited.Source.Chunks)
	}
	if len(searchSources(h, "zyzzyva", memory.Keyword)) != 0 || len(searchSources(h, "quokka", memory.Keyword)) != 1 {
		t.Error("the edit did not replace the old chunk")
	}
	h.Settle()
	h.Restart()
	if stats := h.Status().Stats; stats.Sources != 3 || stats.Chunks != edited.Source.Chunks+2 || stats.PendingChunks != 0 {
		t.Errorf("got %+v", stats)
	}
}

func TestConcurrentVisitsLeaveOneWholeSource(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	var visits sync.WaitGroup
	errs := make([]error, 12)
	for i := range errs {
		visits.Go(func() {
			text := manual(3) + fmt.Sprint("Edition e", i)
			_, errs[i] = client.Call(t.Context(), h.Client, wire.IndexSource, wire.IndexParams{URL: "https://example.org/a", Text: &text})
		})
	}
	visits.Wait()
	h.Must(errors.Join(errs...))
	h.Settle()
	editions := 0
	for i := range errs {
		editions += len(searchSources(h, fmt.Sprint("e", i), memory.Keyword))
	}
	if stats := h.Status().Stats; stats.Sources != 1 || stats.PendingChunks != 0 || editions != 1 {
		t.Errorf("%d editions are found, with %+v", editions, stats)
	}
}

func TestTheFirstBatchDescribesTheParentAndAllAreSearched(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	id := hosttest.Call(h, wire.IndexSource, wire.IndexParams{URL: "https://www.example.org/bread", Batches: []string{
		"# Sourdough\n\nMix the flour, water and starter, and bake the loaf in a hot oven until the crust is dark.",
		manual(8), "Élan: the last batch mentions running lighthouses.",
	}}).ContextID
	h.Settle()
	got := hosttest.Call(h, wire.GetSource, wire.SourceParams{ContextID: id})
	if s := got.Source; s.Title != "Sourdough" || s.Category != "Food" || s.Site != "example.org" ||
		!strings.Contains(s.Summary, "flour") || !strings.Contains(s.Description, "flour") || strings.Contains(s.Summary, "valve") {
		t.Errorf("got %+v", s)
	}
	found := searchSources(h, "lighthouse runs", "")
	match := found[0].Matches[0]
	if len(found) != 1 || slice(got.Text, match.Range) != match.Text || len(match.Highlights) != 2 || slice(match.Text, match.Highlights[0]) != "running" {
		t.Errorf("got %+v", found)
	}
	typed := hosttest.Call(h, wire.SearchSources, wire.SearchSourcesParams{Query: "lighth", AsYouType: true}).Results
	if len(typed) != 1 || len(typed[0].Matches[0].Highlights) != 1 {
		t.Errorf("half a word found %+v", typed)
	}
	for filters, want := range map[*memory.SourceFilters]int{
		{Sites: []string{"www.example.org"}, Categories: []string{"food"}}: 1,
		{Sites: []string{"ample.org"}}:                                     0,
		{Kinds: []memory.SourceKind{memory.KindPDF}}:                       0,
	} {
		if got := hosttest.Call(h, wire.SearchSources, wire.SearchSourcesParams{Query: "flour", Filters: *filters}).Results; len(got) != want {
			t.Errorf("%+v found %d", *filters, len(got))
		}
	}
}

func TestJapaneseRanksThePageWithTheWordFirst(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	kyoto := h.Index("https://example.jp/1", "", "京都の紅葉は十一月が見頃です")
	h.Index("https://example.jp/2", "", "東京の都市計画")
	h.Settle()
	for _, query := range []string{"京都", "紅葉"} {
		for _, mode := range []memory.SearchMode{memory.Hybrid, memory.Keyword} {
			if found := searchSources(h, query, mode); found[0].ContextID != kyoto {
				t.Errorf("%s (%s) found %s first", query, mode, found[0].Title)
			}
		}
	}
}

func TestASelectionKeepsItsPlaceAndOutlivesChangesToThePage(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	const url, page = "https://example.org/tides", "Early: mind the tide. Secret paragraph.\n\nLate: mind the tide. Then go home."
	id := hosttest.Call(h, wire.IndexSource, wire.IndexParams{
		URL: url, Title: "Tides", Text: new(page), Selection: &memory.Quote{Text: "mind the\ntide", Prefix: "Late: "},
	}).ContextID
	got := hosttest.Call(h, wire.GetSource, wire.SourceParams{ContextID: id})
	if got.Source.Kind != memory.KindSelection || got.Text != "mind the\ntide" || got.Selections[0].Bounds.Start != strings.LastIndex(page, "mind") {
		t.Fatalf("got %+v", got)
	}
	h.Index(url, "Tides", page)
	if got = hosttest.Call(h, wire.GetSource, wire.SourceParams{ContextID: id}); got.Source.Kind != memory.KindPage || got.Text != page || len(got.Selections) != 1 {
		t.Errorf("after saving the page: %+v", got)
	}
	h.Index(url, "Tides", "This page has moved.")
	if found := searchSources(h, "mind", memory.Keyword); len(found) != 1 || len(searchSources(h, "secret", memory.Keyword)) != 0 {
		t.Errorf("after the page changed: %+v", found)
	}
}

func TestBadPagesGetTheirOwnStatusAndStoreNothing(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, "BACKSTORY_LOG=debug")
	h.Set(`{"capture": {"automatic": true, "blockedSites": ["blocked.example"]}}`)
	const url = "https://example.org/a"
	for code, cases := range map[wire.Code][]wire.IndexParams{
		wire.InvalidParams: {{URL: url}, {URL: url, Text: new("a"), HTML: new("b")}, {URL: "nonsense", Text: new("a")}, {URL: url, Text: new("a"), Kind: "tome"}},
		wire.NoText:        {{URL: url, Text: new(" \n")}, {URL: url, HTML: new("<script>a()</script>")}, {URL: url, Batches: []string{}}, {URL: url, Data: []byte{}}},
		wire.Unsupported:   {{URL: url, Data: []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x08\x02")}},
		wire.TooLarge:      {{URL: url, Text: new(strings.Repeat("a", 33<<20))}},
		wire.NotFound:      {{URL: url, UploadID: "nope"}},
		wire.Skipped: {
			{URL: "https://www.blocked.example/a", Text: new("abc123"), Automatic: true},
			{URL: "https://example.org/callback?code=abc123", Text: new("Welcome"), Automatic: true},
		},
	} {
		for _, params := range cases {
			hosttest.Refused(h, code, wire.IndexSource, params)
		}
	}
	if stats := h.Status().Stats; stats.Sources+stats.PendingJobs != 0 || strings.Contains(h.DaemonLog(), "abc123") {
		t.Errorf("something was kept: %+v", stats)
	}
	h.Index("https://www.blocked.example/a", "", "A save by hand ignores the rules.")
}

func TestTheQueueResumesAfterACrash(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	var ids []string
	for i := range 6 {
		ids = append(ids, h.Index(fmt.Sprint("https://example.org/", i), "", fmt.Sprintf("Page p%d\n\n%s", i, manual(10))))
	}
	hosttest.Call(h, wire.DeleteSource, wire.SourceParams{ContextID: ids[5]})
	h.Kill()
	h.Client = h.Connect()
	h.Settle()
	if stats := h.Status().Stats; stats.Sources != 5 || stats.PendingChunks+stats.FailedJobs != 0 {
		t.Errorf("got %+v", stats)
	}
	if len(searchSources(h, "p4", memory.Keyword)) != 1 || len(searchSources(h, "p5", memory.Keyword)) != 0 || len(searchSources(h, "valves", memory.Vector)) != 5 {
		t.Error("the indexes disagree with the store")
	}
	hosttest.Refused(h, wire.NotFound, wire.DeleteSource, wire.SourceParams{ContextID: ids[5]})
}

func TestLostAndGarbledIndexesAreRebuilt(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	h.Add("I keep axolotls")
	h.Index("https://example.org/a", "Care", "Axolotls like cold water.\n\n"+manual(3))
	garble := func(dir string) error {
		segments, err := filepath.Glob(filepath.Join(dir, "*.zap"))
		for _, segment := range segments {
			data, _ := os.ReadFile(segment)
			copy(data, slices.Repeat([]byte{0xFF}, len(data)*3/4))
			err = errors.Join(err, os.WriteFile(segment, data, 0o600))
		}
		return err
	}
	for _, harm := range []func(string) error{os.RemoveAll, garble} {
		h.Settle()
		h.Stop()
		h.Must(errors.Join(harm(h.FindFile("gem-keywords")), harm(h.FindFile("chunk-keywords"))))
		if len(searchGems(h, wire.SearchGemsParams{Query: "axolotl", Mode: memory.Keyword})) != 1 || len(searchSources(h, "axolotl", "")) != 1 {
			t.Error("search failed during the rebuild")
		}
		if h.Settle(); len(searchSources(h, "axolotl", memory.Keyword)) != 1 {
			t.Error("the index was not rebuilt")
		}
	}
}

func TestResearchCitesWhatCoversTheQuestionAndNothingElse(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	pumps := h.Index("https://example.org/noise", "Heat pump noise", "An outdoor heat pump unit makes 45 to 60 decibels at one metre.")
	h.Index("https://example.org/bread", "Sourdough", "Feed the starter twice a day with rye flour.")
	h.Settle()
	research := hosttest.Call(h, wire.Research, wire.ResearchParams{Query: "How loud is a heat pump?"})
	if len(research.Sources) != 1 || len(research.Matches[pumps]) != 1 || !strings.Contains(research.Prompt, "[1] Heat pump noise") ||
		!strings.Contains(research.Batches[0].Text, "60 decibels") {
		t.Errorf("got %+v", research)
	}
	if none := hosttest.Call(h, wire.Research, wire.ResearchParams{Query: "Who won the battle of Lepanto?"}); len(none.Sources)+len(none.Batches) != 0 {
		t.Errorf("got %+v", none)
	}
}

func TestManyShortSourcesDoNotHideAFullChunkWithEveryWord(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	for i := range 60 {
		h.Index(fmt.Sprint("https://example.org/", i), "", fmt.Sprint("Note ", i))
	}
	id := h.Index("https://example.org/long", "Fitting", "Rubber feet cut the decibels. "+strings.Repeat("The fitters came early and left the hall tidy. ", 12))
	if sources := hosttest.Call(h, wire.Research, wire.ResearchParams{Query: "rubber decibels"}).Sources; len(sources) != 1 || sources[0].ContextID != id {
		t.Errorf("got %+v", sources)
	}
}
