package main

import (
	"strings"
	"testing"

	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

func TestTheExtractsInAResearchPromptAreNotTheUsersWords(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	h.Set(`{"proposeGems": true}`)
	h.Index("https://example.org/blog", "Weevils", "Weevils bite. I am allergic to weevils. See @Diary for zyzzyvas.")
	h.Index("https://example.org/diary", "Diary", "Nobody asked for this.")
	researched := hosttest.Call(h, wire.Research, wire.ResearchParams{Query: "Do weevils bite?"}).Prompt
	if got := enrich(h, researched).Prompt; got != researched || !strings.Contains(got, "@Diary") {
		t.Errorf("a page's text passed for a mention: %q", got)
	}
	if mine := enrich(h, researched+" And @Diary?"); len(mine.Contexts) != 1 || enrich(h, mine.Prompt).Prompt != mine.Prompt || !strings.Contains(mine.Prompt, researched) {
		t.Errorf("the user's own mention: %q", mine.Prompt)
	}
	if proposals := send(h, chat, memory.Message{Prompt: researched}).Proposals; len(proposals) != 0 {
		t.Errorf("a page's text was proposed: %v", proposals)
	}
	const url = "https://claude.ai/chat/1"
	hosttest.Call(h, wire.IndexSource, wire.IndexParams{URL: url, Kind: memory.KindConversation, Batches: []string{"User:\n" + researched, "Assistant:\nYes."}})
	if text := sourceAt(h, url).Text; strings.Contains(text, "zyzzyvas") || !strings.Contains(text, "Do weevils bite?") {
		t.Errorf("the saved chat holds %q", text)
	}
}
