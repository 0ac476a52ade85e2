package enrich

import (
	"cmp"
	"slices"

	"backstory/internal/memory"
	"backstory/internal/planner"
	"backstory/internal/search"
)

const (
	maxGems      = 8
	maxPositions = 5
	// mergeLambda is how far the second diversification favours score over variety.
	mergeLambda = 0.8
	// alike is the likeness from which gems of different facets share a position.
	alike = 0.55
	// trailing is the share of the best score under which a gem is left out.
	trailing = 0.3
)

// merge ranks the sub-questions' answers together, diversifies them again, and
// seats them. Binding constraints are seated first.
func merge(answers []candidate) []memory.ChosenGem {
	slices.SortFunc(answers, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.ID, b.ID))
	})
	var binding, rest []candidate
	for _, c := range answers {
		if c.binding {
			binding = append(binding, c)
		} else if c.score >= trailing*answers[0].score {
			rest = append(rest, c)
		}
	}
	binding = search.Diversify(binding, len(binding), mergeLambda, func(c candidate) float64 { return c.score + c.need }, overlap)
	rest = search.Diversify(rest, len(rest), mergeLambda, func(c candidate) float64 { return c.score }, overlap)
	return seat(append(binding, rest...))
}

// seat fills the positions in order. Related gems share one, and a binding
// constraint that finds none free joins the last.
func seat(ranked []candidate) []memory.ChosenGem {
	var positions [][]candidate
	seated := 0
	for _, c := range ranked {
		at := slices.IndexFunc(positions, func(position []candidate) bool { return related(position[0], c) })
		switch {
		case seated == maxGems:
			continue
		case at >= 0:
			positions[at] = append(positions[at], c)
		case len(positions) < maxPositions:
			positions = append(positions, []candidate{c})
		case c.binding:
			positions[maxPositions-1] = append(positions[maxPositions-1], c)
		default:
			continue
		}
		seated++
	}

	chosen := make([]memory.ChosenGem, 0, seated)
	for i, position := range positions {
		for _, c := range position {
			chosen = append(chosen, memory.ChosenGem{Gem: c.Gem, Position: i + 1, Reason: c.reason})
		}
	}
	return chosen
}

// overlap is how much one gem makes another redundant.
func overlap(a, b candidate) float64 {
	if a.facet != "" && a.facet == b.facet {
		return 1
	}
	return search.Likeness(a.Entry, b.Entry)
}

func related(a, b candidate) bool {
	return planner.SameQuestion(a.facet, b.facet) || search.Likeness(a.Entry, b.Entry) >= alike
}
