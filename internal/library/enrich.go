package library

import (
	"context"
	"slices"

	"backstory/internal/enrich"
	"backstory/internal/memory"
	"backstory/internal/prompt"
)

// Draft is a prompt as the user typed it.
type Draft struct {
	Prompt string
	// History holds the user's earlier messages, oldest first.
	History []string
	// Exclude lists the ids of what the user removed.
	Exclude []string
	// Explicit says that the user asked, so a language model may make the plan.
	Explicit bool
}

// Enriched is a prompt ready to send, with what went into it.
type Enriched struct {
	Prompt string
	Gems   []memory.ChosenGem
	Trace  memory.Trace
}

// Enrich adds the gems that fit a draft, in place of any that were added before.
func (l *Library) Enrich(ctx context.Context, draft Draft) (Enriched, error) {
	advice := l.askForPlan(ctx, draft) // before any lock: it may wait on the network
	defer l.queue.overtake()()
	engine, release := l.useEngine()
	defer release()

	request := enrich.Request{Prompt: prompt.Strip(draft.Prompt)}
	for _, message := range draft.History {
		request.History = append(request.History, prompt.Strip(message))
	}
	parts := enrich.Engine{Gems: l.gems, Planner: engine.planner}
	if engine.model != nil {
		parts.Embed = engine.model.Embed
	}
	request.Revise = l.reviser(ctx, engine, advice.plan)
	gems, trace, err := enrich.Choose(ctx, request, parts)
	if err != nil {
		return Enriched{}, err
	}
	trace.AICalls, trace.Notice = advice.calls, advice.notice
	gems = slices.DeleteFunc(gems, func(gem memory.ChosenGem) bool { return slices.Contains(draft.Exclude, gem.ID) })
	return Enriched{Prompt: prompt.WithGems(request.Prompt, gems), Gems: gems, Trace: trace}, nil
}
