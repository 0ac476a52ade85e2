package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

var chat = memory.Conversation{Site: "chatgpt.com", ConversationID: "c1"}

func compose(h *hosttest.Host, c memory.Conversation, prompt string, resend ...string) memory.Message {
	h.Helper()
	return hosttest.Call(h, wire.EnrichPrompt, wire.EnrichParams{Prompt: prompt, Site: c.Site, ConversationID: c.ConversationID, Resend: resend}).Message
}

func attach(h *hosttest.Host, c memory.Conversation, pieces ...memory.Piece) []memory.Attachment {
	h.Helper()
	return hosttest.Call(h, wire.UpdateBundle, wire.UpdateBundleParams{Conversation: c, Add: pieces}).Attachments
}

func sentParams(c memory.Conversation, message memory.Message) wire.SentParams {
	params := wire.SentParams{Conversation: c, Message: message.Prompt, Contexts: message.Contexts}
	for _, gem := range message.Gems {
		params.GemIDs = append(params.GemIDs, gem.ID)
	}
	return params
}

func send(h *hosttest.Host, c memory.Conversation, message memory.Message) wire.SentReply {
	h.Helper()
	return hosttest.Call(h, wire.MessageSent, sentParams(c, message))
}

func TestAMentionBecomesAReferenceAndEnrichingAgainChangesNothing(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	const text = "An outdoor unit makes 45 to 60 decibels."
	id := h.Index("https://example.org/noise", "Heat pump noise", text)
	h.Add("I live in a flat with a small balcony")
	suggested := hosttest.Call(h, wire.SuggestMentions, wire.MentionsParams{Text: "PUMP no"}).Mentions

	message := enrich(h, "Is "+suggested[0].Text+" too loud for my balcony? Ask me@example.org")
	want := fmt.Sprintf("=== Document: Heat pump noise ===\n[REF:%s] https://example.org/noise\nReferenced Content:\n%s\n\n%s\n\n"+
		"User Query: Is [REF:%[1]s] too loud for my balcony? Ask me@example.org", id, text, strings.Repeat("=", 50))
	if !strings.HasPrefix(message.Prompt, want) || len(message.Notices) != 0 {
		t.Errorf("got %q, with %v", message.Prompt, message.Notices)
	}
	if m := message.Contexts[0].Metadata; m.Checksum != memory.Checksum(text) || m.TokenCount != 10 || m.CharacterRange.End != len(text) || m.ExtractionMethod != "text" {
		t.Errorf("metadata %+v", m)
	}
	if again := enrich(h, message.Prompt); again.Prompt != message.Prompt {
		t.Errorf("again: %q", again.Prompt)
	}
}

func TestReferencesComeFirstAndALongDocumentIsReducedToWhatMatches(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	h.Set(`{"tokenLimit": 600, "activeDocument": true}`)
	long := h.Index("https://example.org/manual", "Manual", manual(10)+"## Warranty\n\nThe warranty lasts seven years.\n\n"+manual(10))
	h.Index("https://example.org/note", "Note", "Bought in 2021.")
	active := hosttest.Call(h, wire.OpenDocument, wire.IndexParams{URL: "https://example.org/tab", Text: new("The tab last viewed.")})
	h.Settle()
	attach(h, chat, memory.Piece{ContextID: long})

	message := hosttest.Call(h, wire.EnrichPrompt, wire.EnrichParams{
		Prompt: "Given @Note, how long is the warranty?", Site: chat.Site, ConversationID: chat.ConversationID, ActiveDocument: active.Source.ContextID,
	})
	var origins []memory.Origin
	for _, c := range message.Contexts {
		origins = append(origins, c.Origin)
	}
	if !slices.Equal(origins, memory.FromMention.Values()) || !strings.Contains(message.Prompt, "seven years") || memory.EstimateTokens(message.Prompt) > 600 ||
		len(message.Notices) != 1 || message.Notices[0].Kind != memory.Reduced {
		t.Errorf("origins %v and notices %v for:\n%s", origins, message.Notices, message.Prompt)
	}
	hosttest.Call(h, wire.DeleteSource, wire.SourceParams{ContextID: long})
	if after := compose(h, chat, "And now?"); after.Prompt != "And now?" || after.Notices[0].Kind != memory.Gone || !attach(h, chat)[0].Gone {
		t.Errorf("with its source deleted: %+v", after)
	}
}

func TestAConversationIsToldEachThingOnceExceptConstraints(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	const prompt = "Find a healthy breakfast"
	oatmeal, dairy := h.Add("I prefer oatmeal for breakfast"), h.Add("I avoid dairy")
	fresh := memory.Conversation{Site: chat.Site, ConversationID: "new"}
	attached := attach(h, fresh, memory.Piece{ContextID: h.Index("https://example.org/oats", "Oats", "Soak them overnight.")})

	first := compose(h, fresh, prompt)
	temporary := sentParams(fresh, first)
	if temporary.Temporary = true; hosttest.Call(h, wire.MessageSent, temporary).Receipt != nil {
		t.Error("a temporary chat left a receipt")
	}
	first.Prompt = strings.Replace(first.Prompt, dairy.Value, "", 1)
	if receipt := send(h, fresh, first).Receipt; len(receipt.Gems) != 1 || receipt.Gems[0].ID != oatmeal.ID || receipt.Contexts[0].Title != "Oats" {
		t.Fatalf("the receipt should hold only what was still in the message: %+v", receipt)
	}
	hosttest.Call(h, wire.MoveConversation, wire.MoveParams{Conversation: fresh, To: chat.ConversationID})
	h.Restart()

	for range 2 {
		next := compose(h, chat, prompt)
		if len(next.Gems) != 1 || next.Gems[0].ID != dairy.ID || len(next.Contexts) != 0 || len(next.Told.Gems) != 1 || len(next.Told.Contexts) != 1 {
			t.Fatalf("got %+v", next)
		}
		if receipt := send(h, chat, next).Receipt; receipt.Tokens != next.Tokens {
			t.Errorf("the panel counted %d tokens, and the receipt %d", next.Tokens, receipt.Tokens)
		}
	}
	if again := compose(h, chat, prompt, oatmeal.ID, attached[0].ID); len(again.Gems) != 2 || len(again.Contexts) != 1 {
		t.Errorf("sending again: %+v", again)
	}
	if elsewhere := compose(h, memory.Conversation{Site: "claude.ai", ConversationID: chat.ConversationID}, prompt); len(elsewhere.Gems) != 2 || len(elsewhere.Contexts) != 0 {
		t.Errorf("another site: %+v", elsewhere)
	}
	usage := hosttest.Call(h, wire.GetUsage, wire.SiteParams{})
	if usage.Usage[0].ID != dairy.ID || usage.Usage[0].Sent != 2 || usage.Messages[chat.Site] != 3 ||
		len(hosttest.Call(h, wire.ListReceipts, wire.ListReceiptsParams{Conversation: memory.Conversation{Site: "claude.ai"}}).Receipts) != 0 {
		t.Errorf("usage %+v", usage)
	}
}

func TestSiteRulesAreEnforcedInTheHost(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	const prompt = "Find a healthy breakfast like @Oats"
	h.Index("https://example.org/oats", "Oats", "Soak them overnight.")
	h.Add("I prefer oatmeal for breakfast")
	h.Run("add", "I avoid dairy", "-c", "Food", "-c", "Medical")
	h.Set(`{"sites": {"https://www.Claude.ai/": {"mode": "off"}, "chatgpt.com": {"mode": "automatic", "blockedCollections": ["medical"]}}}`)
	h.Set(`{"sites": {"grok.com": {"mode": "off"}}}`)
	for _, c := range []struct {
		site       string
		unattended bool
		gems       int
	}{{"claude.ai", false, 0}, {"chatgpt.com", true, 1}, {"gemini.google.com", false, 2}, {"gemini.google.com", true, 0}} {
		message := hosttest.Call(h, wire.EnrichPrompt, wire.EnrichParams{Prompt: prompt, Site: c.site, Unattended: c.unattended})
		if len(message.Gems) != c.gems || (message.Prompt == prompt) != (c.gems == 0) {
			t.Errorf("%+v: %q", c, message.Prompt)
		}
	}
	if found := searchGems(h, wire.SearchGemsParams{Query: "dairy", Site: "chatgpt.com"}); slices.Contains(found, "I avoid dairy") {
		t.Errorf("search ignores the rule: %v", found)
	}
}

func TestACachedDocumentIsReadOnceStaysOutOfTheLibraryAndJoinsItInAPreset(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	open := func(text string, selection *memory.Quote) wire.DocumentReply {
		return hosttest.Call(h, wire.OpenDocument, wire.IndexParams{URL: "https://example.org/doc", Title: "Doc", Text: &text, Selection: selection})
	}
	text := "Private quokka notes. Mind the tide.\n\n" + manual(4)
	open(text, nil)
	h.Settle()
	h.Restart()
	if again := open(text, nil); again.Outcome != memory.Unchanged || again.Source.Embedded != again.Source.Chunks || h.Status().Stats.PendingJobs != 0 {
		t.Errorf("a second use: %+v", again)
	}
	text += "A new ending."
	if changed := open(text, nil); changed.Outcome != memory.Updated {
		t.Errorf("a changed document: %+v", changed)
	}
	if h.Status().Stats.Sources != 0 || len(searchSources(h, "quokka", "")) != 0 || len(enrich(h, "@Doc").Contexts) != 0 {
		t.Error("a cached document shows in the library")
	}

	attach(h, chat, open(text, &memory.Quote{Text: "Mind the tide."}).Piece)
	hosttest.Call(h, wire.SavePreset, wire.SavePresetParams{Conversation: chat, Name: "Tides"})
	hosttest.Refused(h, wire.Duplicate, wire.SavePreset, wire.SavePresetParams{Conversation: chat, Name: "tides"})
	other := memory.Conversation{Site: "claude.ai", ConversationID: "c2"}
	hosttest.Call(h, wire.UpdateBundle, wire.UpdateBundleParams{Conversation: other, Preset: "TIDES"})
	message := compose(h, other, "Explain")
	if !strings.Contains(message.Prompt, "Selected Text:\nMind the tide.\n") || message.Contexts[0].Metadata.SelectionBounds.Start != 22 {
		t.Errorf("got %+v", message)
	}
	kept, err := wire.Marshal(hosttest.Call(h, wire.ListSources, wire.ListSourcesParams{}).Sources)
	if h.Must(err); !strings.Contains(string(kept), "Mind the tide") || strings.Contains(string(kept), "quokka") {
		t.Errorf("the library should have the selection alone: %s", kept)
	}
}

func TestWhatTheUserSaysIsProposedOnlyWhenTurnedOn(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	say := func(message string) []memory.Proposal {
		return send(h, chat, memory.Message{Prompt: message}).Proposals
	}
	const moved = "I just moved to Bristol. Any good parks?"
	if len(say(moved)) != 0 {
		t.Error("proposals are not opt-in")
	}
	h.Set(`{"proposeGems": true}`)
	if got := say("Dinner?\n\nPlease consider the following personal information about me:\n\n@home Also. I live in Leeds"); len(got) != 0 {
		t.Errorf("our own block was learned back: %v", got)
	}
	proposals := slices.Concat(say(moved), say("I am vegan."))
	if len(proposals) != 2 || h.Status().Stats.Gems != 0 {
		t.Fatalf("got %v", proposals)
	}
	saved := hosttest.Call(h, wire.AnswerProposal, wire.AnswerProposalParams{ID: proposals[0].ID, Accept: true, Value: "I live in Bristol"}).Saved
	hosttest.Call(h, wire.AnswerProposal, wire.AnswerProposalParams{ID: proposals[1].ID})
	if saved.Gem.Value != "I live in Bristol" || len(say("I'm vegan!")) != 0 || len(hosttest.Call(h, wire.ListInbox, wire.None{}).Proposals) != 0 {
		t.Errorf("saved %+v, or an answered proposal came back", saved)
	}
}
