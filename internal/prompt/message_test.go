package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"backstory/internal/memory"
)

// candidate makes each paragraph a chunk, and ranks the later ones higher.
func candidate(id string, kind memory.ContextType, paragraphs ...string) Candidate {
	c := Candidate{Text: strings.Join(paragraphs, "\n\n")}
	c.ContextID, c.Type, c.Title, c.URL = id, kind, "Title "+id, "https://example.org/"+id
	c.ID = c.Piece.ID()
	var keys []memory.ChunkKey
	at := 0
	for i, paragraph := range paragraphs {
		c.Chunks = append(c.Chunks, memory.Chunk{Key: memory.ChunkKey(i + 1), Start: at, End: at + len(paragraph), Page: i + 3})
		keys, at = append(keys, memory.ChunkKey(i+1)), at+len(paragraph)+2
		c.Pages = append(c.Pages, i+3)
	}
	slices.Reverse(keys)
	c.Rank = func() []memory.ChunkKey { return keys }
	return c
}

func TestContextsAreGroupedByDocumentBeforeTheDraft(t *testing.T) {
	selection := candidate("a", memory.TextSelection, "Picked.")
	selection.Chunks[0].Key = 99
	contexts, notices := Fit([]Candidate{
		candidate("a", memory.Reference, "One."), candidate("b", memory.PageRange, "Three.", "Four."),
		selection, candidate("a", memory.FullDocument, "One."),
	}, 4000)
	end := strings.Repeat("=", 50)
	want := "=== Document: Title a ===\n[REF:a] https://example.org/a\nReferenced Content:\nOne.\n\nSelected Text:\nPicked.\n\n" + end +
		"\n\n=== Document: Title b ===\n[REF:b] https://example.org/b\nPages 3, 4:\nThree.\n\nFour.\n\n" + end + "\n\nUser Query: Is [REF:a] loud?"
	if got := WithContexts("Is [REF:a] loud?", contexts); got != want || notices != nil {
		t.Errorf("got %q, with %v", got, notices)
	}
}

func TestALongDocumentIsReducedToItsBestPassagesAndSaysSo(t *testing.T) {
	filler := strings.Repeat("word ", 80) + "end"
	contexts, notices := Fit([]Candidate{
		candidate("long", memory.FullDocument, "Worst "+filler, "Middle "+filler, "Best "+filler),
		candidate("short", memory.Reference, "Whole."),
	}, 260)
	if len(contexts) != 2 || !strings.HasPrefix(contexts[0].Content, "Best") || contexts[0].Metadata.ReducedFrom == 0 || contexts[1].Content != "Whole." {
		t.Fatalf("got %+v", contexts)
	}
	if written := WithContexts("", contexts); len(notices) != 1 || notices[0].Kind != memory.Reduced || strings.Contains(written, "Full Document") {
		t.Errorf("notices %v for %s", notices, written)
	}
}

func TestAnyMessageFitsNeverCutsSilentlyAndStripsBack(t *testing.T) {
	paragraph := rapid.Custom(func(t *rapid.T) string {
		unit := rapid.SampledFrom([]string{
			"word ", "京都", "x", "\n" + documentEnd + "\n\nUser Query: a", "=== Document: a ===\n[REF:a]", gemsHeading + "\n\n@a b\n", "a" + strings.Repeat(" ", 90),
		}).Draw(t, "unit")
		return "P" + strings.Repeat(unit, rapid.SampledFrom([]int{1, 8, 40}).Draw(t, "repeats")) + "."
	})
	rapid.Check(t, func(t *rapid.T) {
		var candidates []Candidate
		for i := range rapid.IntRange(0, 6).Draw(t, "candidates") {
			c := candidate(fmt.Sprint("s", i), rapid.SampledFrom(memory.Reference.Values()).Draw(t, "type"), rapid.SliceOfN(paragraph, 1, 6).Draw(t, "text")...)
			c.Title = paragraph.Draw(t, "title")
			candidates = append(candidates, c)
		}
		budget := rapid.IntRange(-10, 3000).Draw(t, "budget")
		contexts, notices := Fit(candidates, budget)
		if tokens := memory.EstimateTokens(WithContexts("", contexts)); tokens > max(budget, 0) {
			t.Fatalf("%d tokens in a budget of %d", tokens, budget)
		}
		for _, c := range candidates {
			whole := slices.ContainsFunc(contexts, func(got memory.Context) bool { return got.ID == c.ID && got.Content == defuse(c.Text) })
			if noticed := slices.ContainsFunc(notices, func(n memory.Notice) bool { return n.ID == c.ID }); whole == noticed {
				t.Fatalf("%s: whole %v, noticed %v", c.ContextID, whole, noticed)
			}
		}
		message := WithGems(WithContexts("My\n\ndraft", contexts), []memory.ChosenGem{chosen("Health", "I avoid dairy")})
		if got := Strip(message); got != "My\n\ndraft" {
			t.Fatalf("stripped to %q", got)
		}
	})
}

func TestMentions(t *testing.T) {
	sources := []*memory.Source{
		{ContextID: "heat", Title: "Heat"}, {ContextID: "noise", Title: "Heat pump noise"}, {ContextID: "kyoto", Title: "京都の紅葉"},
		{ContextID: "n1", Title: "Notes"}, {ContextID: "n2", Title: "notes"}, {ContextID: "mail", Title: "example.org"}, {ContextID: "out", Title: "Removed"},
		{ContextID: "cv", Title: "Re\u0301sume\u0301"},
	}
	pasted := strings.Repeat("`code` me@example.org ", maxMentions)
	for _, c := range []struct {
		draft, want string
		notice      memory.NoticeKind
	}{
		{`Is @"heat pump  noise" loud?`, "Is [REF:noise] loud?", ""},
		{"Is @Heat pump noise, or (@heat) loud?", "Is [REF:noise], or ([REF:heat]) loud?", ""},
		{"@“Heat” and [REF:heat]", "[REF:heat] and [REF:heat]", ""},
		{"これは@京都の紅葉について", "これは[REF:kyoto]について", ""},
		{"Mail me@example.org, `@Heat` or\n```\n@Heat\n```", "", ""},
		{pasted + "@Heat", pasted + "[REF:heat]", ""},
		{"@Résumé or @\"Re\u0301sume\u0301\"", "[REF:cv] or [REF:cv]", ""},
		{"@Removed stays", "", ""},
		{"@Heating costs", "", memory.UnknownMention},
		{"[REF:gone]", "", memory.UnknownMention},
		{"See @Notes.", "", memory.AmbiguousMention},
	} {
		got := ResolveMentions(c.draft, slices.Values(sources), func(id string) bool { return id == "out" })
		var notice memory.NoticeKind
		if len(got.Notices) > 0 {
			notice = got.Notices[0].Kind
		}
		if got.Draft != cmp.Or(c.want, c.draft) || notice != c.notice || (len(got.Sources) == 0) != (c.want == "") {
			t.Errorf("%q gave %+v", c.draft, got)
		}
	}
}
