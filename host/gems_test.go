package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

func searchGems(h *hosttest.Host, params wire.SearchGemsParams) (values []string) {
	h.Helper()
	for _, gem := range hosttest.Call(h, wire.SearchGems, params).Results {
		values = append(values, gem.Value)
	}
	return values
}

func enrich(h *hosttest.Host, prompt string) wire.EnrichReply {
	h.Helper()
	return hosttest.Call(h, wire.EnrichPrompt, wire.EnrichParams{Prompt: prompt})
}

func updateGem(h *hosttest.Host, id string, fields memory.GemFields) memory.Gem {
	h.Helper()
	return hosttest.Call(h, wire.UpdateGem, wire.UpdateGemParams{ID: id, Gem: fields}).Gem
}

func TestLabelsAreAutomaticUntilTheUserSetsThem(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	gem := h.Add("I am allergic to peanuts")
	if gem.SemanticType != memory.Constraint || len(gem.Collections) == 0 || gem.State != memory.Default {
		t.Fatalf("got %+v", gem)
	}
	moved := updateGem(h, gem.ID, memory.GemFields{Value: new("I want to run a marathon next year")})
	if moved.SemanticType != memory.Goal || slices.Equal(moved.Collections, gem.Collections) {
		t.Errorf("automatic labels did not follow the value: %+v", moved)
	}
	updateGem(h, gem.ID, memory.GemFields{Collections: &[]string{" My  list ", "my list"}, SemanticType: new(memory.Activity)})
	updateGem(h, gem.ID, memory.GemFields{Value: new("I am allergic to shellfish")})
	h.Restart()
	if own := hosttest.Call(h, wire.GetGem, wire.GemParams{ID: gem.ID}).Gem; own.SemanticType != memory.Activity || !slices.Equal(own.Collections, []string{"My list"}) {
		t.Errorf("the user's labels changed: %+v", own)
	}
	if found := searchGems(h, wire.SearchGemsParams{Query: "peanuts marathon", Mode: memory.Keyword}); found != nil {
		t.Errorf("old wordings are still found: %v", found)
	}
}

func TestSearchIsHybridFilteredAndDiversified(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	for _, value := range []string{
		"I drink espresso every morning", "I drink an espresso each morning", "Every morning I drink espresso",
		"I drink green tea in the morning", "I have a golden retriever", "My router is a Zyxel NR7101",
	} {
		h.Add(value)
	}
	h.Run("add", "I drink cocoa at night", "--collection", "Evenings", "--type", "goal")

	if got := searchGems(h, wire.SearchGemsParams{Query: "dog", Limit: 1}); !slices.Equal(got, []string{"I have a golden retriever"}) {
		t.Errorf("by meaning: %v", got)
	}
	if got := searchGems(h, wire.SearchGemsParams{Query: "dog", Mode: memory.Keyword}); got != nil {
		t.Errorf("by keyword: %v", got)
	}
	if got := searchGems(h, wire.SearchGemsParams{Query: "nr7101", Limit: 1}); !strings.Contains(got[0], "Zyxel") {
		t.Errorf("by a rare word: %v", got)
	}
	if got := searchGems(h, wire.SearchGemsParams{Query: "what I drink in the morning", Limit: 2}); !slices.Contains(got, "I drink green tea in the morning") {
		t.Errorf("not diversified: %v", got)
	}
	hourAgo := time.Now().Add(-time.Hour)
	for want, filters := range map[int]memory.GemFilters{
		1: {Collections: []string{"evenings", "Absent"}, SemanticTypes: []memory.SemanticType{memory.Goal}},
		0: {Collections: []string{"Evenings"}, DateRange: memory.DateRange{To: hourAgo}},
		7: {DateRange: memory.DateRange{From: hourAgo}},
	} {
		listed := hosttest.Call(h, wire.GetAllGems, wire.GetAllGemsParams{Filters: filters}).Gems
		if got := searchGems(h, wire.SearchGemsParams{Query: "espresso", Filters: filters}); len(got) != want || len(listed) != want {
			t.Errorf("%+v: found %v, and listed %d", filters, got, len(listed))
		}
	}
}

func TestHiddenMutedAndDeletedGemsAreNotSent(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	const prompt = "What should I cook for dinner?"
	gem := h.Add("I am allergic to peanuts")
	sent := func() bool { return strings.Contains(enrich(h, prompt).Prompt, "peanuts") }
	if !sent() {
		t.Fatal("the allergy is not sent to begin with")
	}
	if reply := hosttest.Call(h, wire.EnrichPrompt, wire.EnrichParams{Prompt: prompt, Exclude: []string{gem.ID}}); reply.Prompt != prompt {
		t.Errorf("an excluded gem: %q", reply.Prompt)
	}

	mute := wire.MuteGemParams{ID: gem.ID, Kind: enrich(h, prompt).Trace.Intent.Kind, Muted: true}
	hosttest.Call(h, wire.MuteGem, mute)
	if h.Restart(); sent() {
		t.Error("a muted gem was sent")
	}
	mute.Muted = false
	if hosttest.Call(h, wire.MuteGem, mute); !sent() {
		t.Error("the mute could not be lifted")
	}

	updateGem(h, gem.ID, memory.GemFields{State: new(memory.Hidden)})
	if sent() || searchGems(h, wire.SearchGemsParams{Query: "peanuts"}) != nil {
		t.Error("a hidden gem was sent or found")
	}
	if len(hosttest.Call(h, wire.GetAllGems, wire.GetAllGemsParams{}).Gems) != 1 {
		t.Error("a hidden gem is not listed")
	}
	hosttest.Call(h, wire.DeleteGem, wire.GemParams{ID: gem.ID})
	h.Restart()
	hosttest.Refused(h, wire.NotFound, wire.GetGem, wire.GemParams{ID: gem.ID})
}

func TestOneGemAndOneBlock(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	first := h.Add("I avoid dairy")
	if again := hosttest.Call(h, wire.AddGem, addParams("i avoid dairy.")); !again.Duplicate || again.Gem.ID != first.ID {
		t.Errorf("got %+v", again)
	}
	other := h.Add("I own a bicycle")
	hosttest.Refused(h, wire.Duplicate, wire.UpdateGem, wire.UpdateGemParams{ID: other.ID, Gem: memory.GemFields{Value: new("I AVOID DAIRY")}})

	once := enrich(h, "Find a healthy breakfast")
	if twice := enrich(h, once.Prompt); twice.Prompt != once.Prompt || strings.Count(twice.Prompt, "I avoid dairy") != 1 {
		t.Errorf("once %q, twice %q", once.Prompt, twice.Prompt)
	}
	if len(once.Trace.SubQuestions) != 5 || once.Trace.AICalls != 0 {
		t.Errorf("trace %+v", once.Trace)
	}
}

func TestAReplacementIsOfferedAndCanBeUndone(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	offers := func() []memory.Offer { return hosttest.Call(h, wire.GetOffers, wire.None{}).Offers }
	stateOf := func(id string) memory.State { return hosttest.Call(h, wire.GetGem, wire.GemParams{ID: id}).Gem.State }
	for _, pair := range [][2]string{{"I live in Leeds", "I moved to Bristol"}, {"I like olives", "I don't like olives"}} {
		older := h.Add(pair[0])
		newer := hosttest.Call(h, wire.AddGem, addParams(pair[1]))
		if len(newer.Offers) != 1 || newer.Offers[0].Older.ID != older.ID || len(offers()) != 1 || stateOf(older.ID) != memory.Default {
			t.Fatalf("%q raised %+v", pair[1], newer.Offers)
		}
		hosttest.Call(h, wire.AnswerOffer, wire.AnswerOfferParams{ID: newer.Gem.ID, OlderID: older.ID, Replace: true})
		if stateOf(older.ID) != memory.Hidden {
			t.Errorf("%q was not replaced", pair[0])
		}
		if back := updateGem(h, older.ID, memory.GemFields{State: new(memory.Default)}); back.ReplacedBy != "" || len(offers()) != 0 {
			t.Errorf("after the undo: %+v, %v", back, offers())
		}
	}
}

func TestTwentyThousandGemsArePagedWithDebugLoggingOn(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, "BACKSTORY_LOG=debug", hosttest.WithoutModel(t))
	const total = 20_000
	var list strings.Builder
	for i := range total {
		fmt.Fprintf(&list, "- I keep stamp number %d\n", i)
	}
	path := t.TempDir() + "/stamps.txt"
	h.Must(os.WriteFile(path, []byte(list.String()), 0o600))
	h.Run("import", path, "--as", "gems", "--yes")

	port, ids, pages := h.Open(), map[any]bool{}, 0
	for cursor := ""; pages == 0 || cursor != ""; pages++ {
		if pages == 2 {
			h.Stop() // a cursor outlives the daemon
		}
		reply := port.Ask(fmt.Sprintf(`{"requestId":1,"action":"contextEngine.getAllGems","cursor":%q}`, cursor))
		for _, gem := range reply["gems"].([]any) {
			ids[gem.(map[string]any)["id"]] = true
		}
		cursor, _ = reply["cursor"].(string)
	}
	if len(ids) != total || pages < 3 {
		t.Errorf("%d gems in %d pages", len(ids), pages)
	}
	if log := h.DaemonLog(); !strings.Contains(log, "level=DEBUG") || strings.Contains(log, "stamp") {
		t.Error("the log should have debug lines, and no user text")
	}
}

func TestStoredTextCannotDriveTheTerminal(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	h.Add("I like \x1b[2J\x1b]0;owned\a tea")
	if printed := h.Run("search", "tea"); strings.ContainsAny(printed, "\x1b\a") || !strings.Contains(printed, "tea") {
		t.Errorf("printed %q", printed)
	}
}
