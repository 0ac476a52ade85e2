package library

import (
	"context"
	"slices"
	"strings"
	"time"

	"backstory/internal/llm"
	"backstory/internal/memory"
	"backstory/internal/planner"
	"backstory/internal/prompt"
	"backstory/internal/vector"
)

const (
	// planDeadline leaves the local steps their share of two seconds.
	planDeadline       = 1600 * time.Millisecond
	maxPlanCollections = 100
	// answersFrom is how well a gem must match a sub-question to be its answer.
	answersFrom = 0.5
	// askedSure is the most that a model's question makes a facet matter. It
	// admits a gem, yet leaves the local plan's sure needs ahead.
	askedSure = 0.75
)

// advice is what came of asking a language model for a plan. The zero value
// stands for not having asked.
type advice struct {
	plan   *llm.Plan
	calls  int
	notice string
}

// askedPlan is kept because the panel builds a conversation's message again after
// each chip that is removed, which must neither cost a call nor change the plan.
type askedPlan struct {
	key  planKey
	plan *llm.Plan
}

type planKey struct {
	conversation memory.Conversation
	settings     memory.LLMSettings
	checksum     string
}

// askForPlan makes the one call for an explicit request. The caller holds no lock.
func (l *Library) askForPlan(ctx context.Context, draft Draft) advice {
	settings := l.Settings().LLM
	if !draft.Explicit || !settings.Uses(memory.UsePlanner) {
		return advice{}
	}
	ctx, cancel := context.WithTimeout(ctx, planDeadline)
	defer cancel()
	typed, collections := strings.TrimSpace(prompt.Strip(draft.Prompt)), l.sendableCollections()
	if typed == "" || len(collections) == 0 {
		return advice{}
	}
	key := planKey{draft.Conversation, settings, memory.Checksum(typed)}
	if last := l.lastPlan.Load(); last != nil && last.key == key && draft.ConversationID != "" {
		return advice{plan: last.plan}
	}
	var plan llm.Plan
	model, err := l.languageModel(settings)
	if err == nil {
		plan, err = model.Plan(ctx, typed, collections)
	}
	if err != nil {
		return advice{calls: model.Requests(), notice: "The local planner was used. " + err.Error()}
	}
	l.lastPlan.Store(&askedPlan{key, &plan})
	return advice{plan: &plan, calls: model.Requests()}
}

// sendableCollections names the largest collections, counting no hidden gem.
func (l *Library) sendableCollections() []string {
	sizes := map[string]int{}
	for gem := range l.gems.All() {
		if gem.State != memory.Hidden {
			for _, name := range gem.Collections {
				sizes[name]++
			}
		}
	}
	return commonest(sizes)[:min(len(sizes), maxPlanCollections)]
}

// reviser returns what turns the local plan into the model's, or nil without
// one. The local plan's needs are all kept, so a poor model cannot lose an allergy.
func (l *Library) reviser(ctx context.Context, engine engine, asked *llm.Plan) func(planner.Plan) planner.Plan {
	if asked == nil {
		return nil
	}
	return func(plan planner.Plan) planner.Plan {
		plan.Intent, plan.Personal = revisedIntent(plan.Intent, asked), plan.Personal || asked.Personal
		// Both planners ask five questions, so each of the model's takes over a local one's needs.
		for i, q := range asked.SubQuestions {
			question := &plan.SubQuestions[i]
			question.Text, question.Collections = q.Question, q.Collections
			if asked.Personal {
				addNeeds(plan.SubQuestions, i, l.needsOf(ctx, engine, *question))
			}
		}
		return plan
	}
}

func revisedIntent(intent memory.Intent, asked *llm.Plan) memory.Intent {
	intent.Type, intent.Domain = asked.Type, nil
	if asked.Domain != "" {
		intent.Domain = &asked.Domain
	}
	intent.SemanticTypes = slices.DeleteFunc(memory.Constraint.Values(), func(t memory.SemanticType) bool {
		return t != memory.Constraint && !slices.Contains(asked.SemanticTypes, t)
	})
	return intent
}

// needsOf looks through a sub-question's collections. The facet of each gem
// there may matter, and surely does if the gem answers the question.
func (l *Library) needsOf(ctx context.Context, engine engine, question planner.SubQuestion) map[string]planner.Need {
	if len(question.Collections) == 0 {
		return nil
	}
	embedding := engine.embed(ctx, question.Text)
	query := vector.Quantize(embedding)
	_, facets := engine.planner.Describe(question.Text, embedding)
	filed := memory.GemFilters{Collections: question.Collections}
	needs := map[string]planner.Need{}
	for gem := range l.gems.All() {
		if gem.State == memory.Hidden || len(gem.Facets) == 0 || !filed.Match(&gem.Gem) {
			continue
		}
		facet, match := gem.Facets[0].Name, 0.0
		if at := slices.IndexFunc(facets, func(f memory.Facet) bool { return f.Name == facet }); at >= 0 {
			match = float64(facets[at].Weight)
		}
		if !query.IsZero() && !gem.Vector.IsZero() {
			match = max(match, engine.planner.Closeness(float64(vector.Cosine(query, gem.Vector))))
		}
		need := planner.Need{Sure: needs[facet].Sure, IfClose: 1, Reason: "Bears on “" + question.Text + "”"}
		// Gems of no known facet have nothing in common, so one cannot vouch for the rest.
		if match >= answersFrom && facet != "other" {
			need.Sure = max(need.Sure, askedSure*min(1, answersFrom+match))
		}
		needs[facet] = need
	}
	return needs
}

// addNeeds gives needs to one question, except those that another holds already.
func addNeeds(questions []planner.SubQuestion, to int, needs map[string]planner.Need) {
	for facet, need := range needs {
		holder := questions[to]
		for _, question := range questions {
			if held, ok := question.Needs[facet]; ok {
				if holder = question; held.Sure >= need.Sure {
					need.Sure, need.Reason = held.Sure, held.Reason
				}
			}
		}
		holder.Needs[facet] = need
	}
}
