// Package enrich chooses the gems for a prompt: it follows a plan's
// sub-questions through the library, and merges what they find.
package enrich

import (
	"context"
	"slices"
	"sync"

	"backstory/internal/memory"
	"backstory/internal/planner"
	"backstory/internal/search"
	"backstory/internal/vector"
)

// perQuestion is how many gems a sub-question brings, constraints aside.
const perQuestion = 3

// Request is a prompt to choose gems for.
type Request struct {
	Prompt string
	// History holds the user's earlier messages, oldest first.
	History []string
	// Allow, if set, is a strict filter. It runs concurrently, and must not call
	// into the engine's Gems.
	Allow func(*memory.Gem) bool
	// Revise, if set, gives the plan to follow in place of the local one.
	Revise func(local planner.Plan) planner.Plan
}

// Engine is what choosing works with. All three parts belong to one model.
type Engine struct {
	Gems    *search.Gems
	Planner *planner.Local
	// Embedder is zero without a model.
	Embedder planner.Embedder
}

// Choose returns at most eight gems in five positions, in order of position.
// None is a normal result. The only errors are those of the Embedder.
func Choose(ctx context.Context, request Request, engine Engine) ([]memory.ChosenGem, memory.Trace, error) {
	plan, err := engine.Planner.Plan(ctx, engine.Embedder, request.Prompt, request.History)
	if err != nil {
		return nil, memory.Trace{}, err
	}
	if request.Revise != nil {
		plan = request.Revise(plan)
	}
	trace := memory.Trace{Intent: plan.Intent}
	for _, question := range plan.SubQuestions {
		trace.SubQuestions = append(trace.SubQuestions, question.Text)
	}
	return merge(answer(plan, request.Allow, engine)), trace, nil
}

// candidate is a gem that answers a sub-question.
type candidate struct {
	*search.Entry
	verdict
}

// answer runs each sub-question's search in parallel, and returns their top
// gems, each once.
func answer(plan planner.Plan, allow func(*memory.Gem) bool, engine Engine) []candidate {
	var pool search.Pool
	verdicts := map[*search.Entry]verdict{}
	if plan.Personal {
		query := search.GemQuery{Text: plan.Text, Keep: func(entry *search.Entry) bool {
			return !slices.Contains(entry.MutedFor, plan.Intent.Kind) && (allow == nil || allow(&entry.Gem))
		}}
		if len(plan.Vector) > 0 {
			query.Vector = vector.Quantize(plan.Vector)
		}
		judge := newJudge(plan, engine.Planner)
		var recording sync.Mutex
		pool = engine.Gems.Pool(query, func(hit search.GemHit) bool {
			v := judge.weigh(hit)
			if v.score > 0 {
				recording.Lock()
				defer recording.Unlock()
				verdicts[hit.Entry] = v
			}
			return v.score > 0
		})
	}

	// Each list is long enough to hold three gems that no earlier question brings.
	lists := make([][]search.GemHit, len(plan.SubQuestions))
	var searches sync.WaitGroup
	for i, question := range plan.SubQuestions {
		searches.Go(func() {
			lists[i] = pool.Search(2*maxGems, func(hit search.GemHit) float64 { return verdicts[hit.Entry].scoreFor(question) })
		})
	}
	searches.Wait()

	var answers []candidate
	for _, hits := range lists {
		brought := 0
		for _, hit := range hits {
			found := candidate{hit.Entry, verdicts[hit.Entry]}
			if (brought < perQuestion || found.binding) && !slices.Contains(answers, found) {
				answers, brought = append(answers, found), brought+1
			}
		}
	}
	return answers
}
