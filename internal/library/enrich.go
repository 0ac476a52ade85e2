package library

import (
	"cmp"
	"context"
	"slices"

	"backstory/internal/enrich"
	"backstory/internal/memory"
	"backstory/internal/prompt"
)

// Draft is a prompt as the user typed it, and where.
type Draft struct {
	Prompt string
	// History holds the user's earlier messages, oldest first.
	History []string
	memory.Conversation
	// ActiveDocument is the id of the document that the user last viewed.
	ActiveDocument string
	// Exclude lists the ids of the gems and contexts that the user removed, and
	// Resend those to send although the conversation has had them.
	Exclude, Resend []string
	// Explicit says that the user asked, so a language model may make the plan.
	Explicit bool
	// Unattended says that nobody will see the result before it is sent, which
	// only a site in automatic mode allows.
	Unattended bool
}

// Enrich is the one message builder. It adds to a draft its references, its
// conversation's bundle, the active document and the gems that fit, in place of
// whatever was added before, under the site's rule and the token limit.
func (l *Library) Enrich(ctx context.Context, draft Draft) (memory.Message, error) {
	settings := l.Settings()
	rule := settings.RuleFor(draft.Site)
	message := memory.Message{
		Contexts: []memory.Context{}, Notices: []memory.Notice{}, TokenLimit: settings.TokenLimit, Mode: cmp.Or(rule.Mode, memory.Suggest),
		Told: memory.Told{Gems: []memory.ChosenGem{}, Contexts: []memory.Context{}},
	}
	if draft.Unattended && rule.Mode != memory.Automatic {
		rule.Mode = memory.Off
	}
	if rule.Mode == memory.Off {
		draft = Draft{Prompt: draft.Prompt}
	}
	if !settings.ActiveDocument || draft.Unattended {
		draft.ActiveDocument = ""
	}
	told, err := l.toldIn(draft.Conversation, draft.Resend)
	if err != nil {
		return message, err
	}
	advice := l.askForPlan(ctx, draft) // before any lock: it may wait on the network
	defer l.queue.overtake()()
	engine, release := l.useEngine()
	defer release()

	extracts, words := prompt.Reopen(draft.Prompt, l.allGems)
	typed := prompt.ResolveMentions(words, l.keptSources, func(id string) bool {
		return rule.Mode == memory.Off || slices.Contains(draft.Exclude, referenceTo(id).ID())
	})
	typed.Draft = extracts + typed.Draft
	request := enrich.Request{Prompt: typed.Spoken, Allow: rule.Allows, Revise: l.reviser(ctx, engine, advice.plan)}
	for _, earlier := range draft.History {
		request.History = append(request.History, prompt.Strip(earlier))
	}
	if message.Gems, message.Trace, err = enrich.Choose(ctx, request, engine.forEnrich(l.gems)); err != nil {
		return message, err
	}
	message.Trace.AICalls, message.Trace.Notice = advice.calls, advice.notice
	if rule.Mode == memory.Off {
		message.Prompt = draft.Prompt
		return message, nil
	}
	for i, gem := range message.Gems {
		message.Gems[i].Tokens = memory.EstimateTokens(gem.Value)
	}
	message.Gems = slices.DeleteFunc(message.Gems, func(gem memory.ChosenGem) bool {
		if told.hasGem(gem.Gem) {
			message.Told.Gems = append(message.Told.Gems, gem)
			return true
		}
		return slices.Contains(draft.Exclude, gem.ID)
	})

	// Gems are never cut. The draft counts too, but a long one cannot take all the room.
	budget := settings.TokenLimit - prompt.Cost(message.Gems, nil) - min(memory.EstimateTokens(typed.Draft), settings.TokenLimit/4)
	if err := l.addContexts(ctx, engine, &message, draft, typed, told, budget); err != nil {
		return message, err
	}
	message.Prompt = prompt.WithGems(prompt.WithContexts(typed.Draft, message.Contexts), message.Gems)
	message.Tokens = prompt.Cost(message.Gems, message.Contexts)
	return message, nil
}

// addContexts gathers the message's pieces, and fits them to the budget.
func (l *Library) addContexts(
	ctx context.Context, engine engine, message *memory.Message, draft Draft, typed prompt.Mentions, told told, budget int,
) error {
	wanted, err := l.wantedPieces(draft, typed.Sources)
	if err != nil {
		return err
	}
	message.Notices = append(message.Notices, typed.Notices...)
	var candidates []prompt.Candidate
	pieces := l.newResolver()
	for _, w := range wanted {
		candidate, found, err := pieces.candidate(w.Piece)
		candidate.Origin = w.origin
		switch {
		case err != nil:
			return err
		case slices.Contains(draft.Exclude, w.ID()):
		case !found:
			message.Notices = append(message.Notices, memory.Notice{
				Kind: memory.Gone, ID: w.ID(), Message: "An attached document was deleted or has changed, so it is left out.",
			})
		case w.Type != memory.Reference && told.hasPiece(candidate.Context):
			message.Told.Contexts = append(message.Told.Contexts, candidate.Context)
		default:
			candidate.Rank = func() []memory.ChunkKey { return l.rankChunks(ctx, engine, w.ContextID, typed.Spoken) }
			candidates = append(candidates, candidate)
		}
	}
	contexts, notices := prompt.Fit(candidates, budget)
	message.Notices = append(message.Notices, notices...)
	// A mention asks for the document again, but not for the very same text.
	for _, c := range contexts {
		if told.hasContent(c) {
			c.Content = ""
			message.Told.Contexts = append(message.Told.Contexts, c)
		} else {
			message.Contexts = append(message.Contexts, c)
		}
	}
	return nil
}

type wantedPiece struct {
	memory.Piece
	origin memory.Origin
}

func referenceTo(id string) memory.Piece { return memory.Piece{ContextID: id, Type: memory.Reference} }

// wantedPieces lists the references, then the bundle, then the active document.
func (l *Library) wantedPieces(draft Draft, mentioned []string) (wanted []wantedPiece, err error) {
	want := func(piece memory.Piece, origin memory.Origin) {
		whole := func(p memory.Piece) bool { return p.Type == memory.Reference || p.Type == memory.FullDocument }
		if !slices.ContainsFunc(wanted, func(w wantedPiece) bool { return w.ContextID == piece.ContextID && whole(w.Piece) && whole(piece) }) {
			wanted = append(wanted, wantedPiece{piece, origin})
		}
	}
	for _, id := range mentioned {
		want(referenceTo(id), memory.FromMention)
	}
	if draft.ConversationID != "" {
		bundle, err := l.store.Bundle(normal(draft.Conversation))
		if err != nil {
			return nil, err
		}
		for _, piece := range bundle.Pieces {
			want(piece, memory.FromBundle)
		}
	}
	if draft.ActiveDocument != "" {
		want(memory.Piece{ContextID: draft.ActiveDocument, Type: memory.FullDocument}, memory.FromActive)
	}
	return wanted, nil
}
