package planner

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"backstory/internal/memory"
	"backstory/internal/planner/head"
)

const (
	subQuestions = 5
	// faintestKind is the least weight at which a kind's facets are asked for.
	faintestKind = 0.04
	// leastPersonal is the probability below which a prompt gets nothing. Words
	// alone are wrong more often, so they must be surer.
	leastPersonal, leastPersonalByWords = 0.55, 0.75
)

// Plan says what to look for. It is a plain value, whichever planner made it.
type Plan struct {
	Intent       memory.Intent
	SubQuestions []SubQuestion
	// Personal is false for a request that no fact about the user would improve.
	Personal bool
	// Text is the request without pasted material, and Vector its embedding,
	// which is empty without a model. Both take in the history that it leans on.
	Text   string
	Vector []float32
}

// SubQuestion is one thing worth knowing about the user.
type SubQuestion struct {
	Text        string
	Collections []string
	// Needs holds the facets that answer it, by name.
	Needs map[string]Need
	// Open marks the question that any gem may answer, whatever its labels.
	Open bool
}

// Need says how much a facet matters to a request, from 0 to 1.
type Need struct {
	// Sure holds for every gem of the facet, and IfClose for one that is also
	// about the prompt's subject.
	Sure, IfClose float64
	// Reason is shown with a gem that meets the need.
	Reason string
}

// Plan reads a prompt and the user's earlier messages, oldest first. Its cost
// does not grow with the prompt.
func (l *Local) Plan(ctx context.Context, embedder Embedder, prompt string, history []string) (Plan, error) {
	read, err := l.readConversation(ctx, embedder, prompt, history)
	if err != nil {
		return Plan{}, err
	}
	least := leastPersonal
	if l.headsFor(read.vector).Form.Dims() == 0 {
		least = leastPersonalByWords
	}
	plan := Plan{Text: read.text, Vector: read.vector, Personal: read.form[head.Personal] >= least}
	var main *kind
	needs := map[string]Need{}
	if plan.Personal {
		main = builtIn().kindNamed[likeliest(read.kinds)]
		needs = needsOf(read.kinds)
	} else {
		delete(read.form, head.Personal)
		main = builtIn().kindNamed[likeliest(read.form)]
	}
	plan.Intent, plan.SubQuestions = intentOf(main, needs), ask(needs)
	return plan, nil
}

func likeliest(classes map[string]float64) string {
	return slices.MaxFunc(slices.Sorted(maps.Keys(classes)), func(a, b string) int { return cmp.Compare(classes[a], classes[b]) })
}

// needsOf adds up what each likely kind wants, so that a prompt which falls
// between two kinds is still sure of the facets that they share.
func needsOf(kinds map[string]float64) map[string]Need {
	names := slices.SortedFunc(maps.Keys(kinds), func(a, b string) int {
		return cmp.Or(cmp.Compare(kinds[b], kinds[a]), cmp.Compare(a, b))
	})
	weights := make([]float64, len(names))
	for i, name := range names {
		weights[i] = kinds[name]
	}
	needs := map[string]Need{}
	for i, weight := range sharpen(weights) {
		if weight < faintestKind {
			break
		}
		for name, tier := range builtIn().kindNamed[names[i]].wants {
			need := needs[name]
			need.Reason = "About " + builtIn().facetNamed[name].noun
			need.Sure, need.IfClose = min(1, need.Sure+weight*tier), min(1, need.IfClose+weight)
			needs[name] = need
		}
	}
	return needs
}

func intentOf(k *kind, needs map[string]Need) memory.Intent {
	intent := memory.Intent{Type: k.intent, Kind: k.name, KindLabel: k.label}
	if domain := k.domain; domain != "" {
		intent.Domain = &domain
	}
	wanted := map[memory.SemanticType]bool{memory.Constraint: true}
	for name := range needs {
		wanted[builtIn().facetNamed[name].semanticType] = true
	}
	intent.SemanticTypes = slices.DeleteFunc(memory.Constraint.Values(), func(t memory.SemanticType) bool { return !wanted[t] })
	return intent
}

// everydayFacets lend their questions to a request that needs fewer than four.
var everydayFacets = []string{"answer-style", "education", "job", "interest"}

// ask turns needs into the four most pressing questions, and an open one that
// takes the remaining needs.
func ask(needs map[string]Need) []SubQuestion {
	open := SubQuestion{Text: builtIn().facetNamed[otherFacet].question, Needs: map[string]Need{}, Open: true}
	var pressing []*facet
	for _, f := range builtIn().facets {
		if _, needed := needs[f.name]; needed {
			pressing = append(pressing, f)
		}
	}
	urgency := func(f *facet) float64 { return needs[f.name].Sure + needs[f.name].IfClose/10 }
	slices.SortStableFunc(pressing, func(a, b *facet) int { return cmp.Compare(urgency(b), urgency(a)) })
	for _, name := range everydayFacets {
		pressing = append(pressing, builtIn().facetNamed[name])
	}

	var questions []SubQuestion
	for _, f := range pressing {
		at := slices.IndexFunc(questions, func(q SubQuestion) bool { return q.Text == f.question })
		if at < 0 && len(questions) < subQuestions-1 && f.name != otherFacet {
			at, questions = len(questions), append(questions, SubQuestion{Text: f.question, Needs: map[string]Need{}})
		}
		question := &open
		if at >= 0 {
			question = &questions[at]
		}
		if need, needed := needs[f.name]; needed {
			question.Needs[f.name] = need
			for _, name := range f.collections {
				if !slices.Contains(question.Collections, name) {
					question.Collections = append(question.Collections, name)
				}
			}
		}
	}
	return append(questions, open)
}
