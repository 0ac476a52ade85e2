package planner

import "backstory/internal/memory"

// Traits holds the confidence, from 0 to 1, that a gem has each flag of facets.txt.
type Traits struct {
	// Sensitive is for health, money, relationships and beliefs.
	Sensitive float64
	// Someone is for a gem about another person or an animal.
	Someone float64
	// Withheld is for passwords and the like.
	Withheld float64
}

// TraitsOf adds up a gem's facets.
func TraitsOf(facets []memory.Facet) Traits {
	var traits Traits
	for _, f := range facets {
		known := builtIn().facetNamed[f.Name]
		if known == nil {
			continue
		}
		add := func(trait *float64, flagged bool) {
			if flagged {
				*trait = min(1, *trait+float64(f.Weight))
			}
		}
		add(&traits.Sensitive, known.sensitive)
		add(&traits.Someone, known.someone)
		add(&traits.Withheld, known.withheld)
	}
	return traits
}

// FiledUnder reports whether a facet belongs to a collection.
func FiledUnder(facet, collection string) bool {
	known := builtIn().facetNamed[facet]
	return known != nil && memory.ContainsFold(known.collections, collection)
}

// SameQuestion reports whether two facets answer one sub-question.
func SameQuestion(a, b string) bool {
	first, second := builtIn().facetNamed[a], builtIn().facetNamed[b]
	return first != nil && second != nil && first.question == second.question
}
