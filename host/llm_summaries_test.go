package main

import (
	"strings"
	"testing"

	"backstory/internal/hosttest"
	"backstory/internal/llm/llmtest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

const (
	breadText    = "Sourdough bread rises slowly. Knead the dough, let it prove overnight and bake it in a hot oven."
	breadSummary = `{"summary":"A model's words on bread.","category":"Science"}`
)

// summarised returns a source once all background work is done.
func summarised(h *hosttest.Host, id string) memory.IndexedSource {
	h.Helper()
	h.Await("the summaries", func() bool { return llmStatus(h).PendingSummaries == 0 })
	h.Settle()
	return hosttest.Call(h, wire.GetSource, wire.SourceParams{ContextID: id}).Source
}

func TestAWebPageIsSummarisedFromItsFirstBatchAfterItIsSaved(t *testing.T) {
	t.Parallel()
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		h := hosttest.New(t)
		useLLM(h, server, memory.UseAnswers, memory.UsePlanner)
		local := summarised(h, h.Index("https://example.org/off", "Bread", breadText))
		useLLM(h, server, memory.UseSummaries)
		h.Index("file:///notes/bread.txt", "Bread", breadText)
		hosttest.Call(h, wire.IndexSource, wire.IndexParams{URL: "https://example.org/chat", Text: new(breadText), Kind: memory.KindConversation})

		hold := make(chan struct{})
		server.Do(llmtest.Reply{Text: breadSummary, Hold: hold})
		page := wire.IndexParams{URL: "https://example.org/bread", Title: "Bread", Batches: []string{breadText, "Zebras come later."}}
		saved := hosttest.Call(h, wire.IndexSource, page)
		if saved.Source.Summary != local.Summary {
			t.Errorf("the save gave the summary %q", saved.Source.Summary)
		}
		close(hold)
		summarised(h, saved.ContextID)
		h.Restart()
		hosttest.Call(h, wire.IndexSource, page)
		if got := summarised(h, saved.ContextID); got.Summary != "A model's words on bread." || got.Category != "Science" || got.Embedded != got.Chunks {
			t.Errorf("got %+v", got)
		}
		if sent := server.Requests(); len(sent) != 1 || !strings.Contains(sent[0].Text, breadText) || strings.Contains(sent[0].Text, "Zebras") {
			t.Errorf("sent %+v", sent)
		}

		for _, failure := range llmtest.Failures() {
			server.Do(failure.Reply)
			got := summarised(h, h.Index("https://example.org/failing/"+strings.ReplaceAll(string(failure.Fault), " ", "-"), "Bread", breadText))
			if last := llmStatus(h).LastFailure; got.Summary != local.Summary || got.Category != local.Category || last == nil || last.Cause != failure.Cause {
				t.Errorf("%s: got %+v, and the failure %+v", failure.Fault, got, last)
			}
		}
		if h.Restart(); !strings.Contains(h.Run("llm"), "broke off") {
			t.Error("the last failure is not shown after a restart")
		}
		server.Say(breadSummary)
		if summarised(h, h.Index("https://example.org/again", "Bread", breadText)); llmStatus(h).LastFailure != nil {
			t.Error("the failure outlived a success")
		}
	})
}

func TestALateSummaryNeitherRevivesNorOverwrites(t *testing.T) {
	t.Parallel()
	server, h := llmtest.New(t, memory.OpenAICompatible), hosttest.New(t, hosttest.WithoutModel(t))
	useLLM(h, server, memory.UseSummaries)
	// during runs while the model is being asked about a new page.
	during := func(url string, change func(id string)) string {
		hold, before := make(chan struct{}), len(server.Requests())
		defer close(hold)
		server.Do(llmtest.Reply{Text: breadSummary, Hold: hold})
		id := h.Index(url, "Bread", breadText)
		h.Await("the request", func() bool { return len(server.Requests()) > before })
		change(id)
		return id
	}
	during("https://example.org/deleted", func(id string) {
		hosttest.Call(h, wire.DeleteSource, wire.SourceParams{ContextID: id})
		hosttest.Call(h, wire.DeleteSource, wire.SourceParams{ContextID: h.Index("https://example.org/waiting", "Unsent", breadText)})
	})
	edited := during("https://example.org/edited", func(string) {
		h.Index("https://example.org/edited", "Unsent", "Lentil soup takes twenty minutes.")
		h.Set(`{"llm":{"summaries":false}}`)
	})
	if got := summarised(h, edited); !strings.Contains(got.Summary, "Lentil") || len(server.Requests()) != 2 {
		t.Errorf("got the summary %q after %d requests", got.Summary, len(server.Requests()))
	}
	if h.Restart(); h.Status().Stats.Sources != 1 {
		t.Error("a deleted page came back")
	}
}
