package library

import (
	"slices"

	"backstory/internal/memory"
	"backstory/internal/overlap"
	"backstory/internal/search"
)

const (
	// neighbours is how many similar gems a new one is compared with.
	neighbours = 8
	maxOffers  = 3
	// sureFacet is the weight from which a facet is what a gem is about.
	sureFacet = 0.6
)

// contradicted returns the ids of the gems that a new or reworded one may replace.
func (l *Library) contradicted(engine engine, gem memory.Gem, described description) []string {
	if gem.State == memory.Hidden {
		return nil
	}
	singular := func(facets []memory.Facet) string {
		for _, facet := range facets {
			if facet.Weight >= sureFacet && engine.planner.Singular(facet.Name) {
				return facet.Name
			}
		}
		return ""
	}
	facet := singular(described.profile.Facets)
	candidates := l.gems.Search(search.GemQuery{Text: gem.Value, Vector: described.profile.Vector, Limit: neighbours})
	if facet != "" {
		for entry := range l.gems.All() {
			if len(candidates) < 4*neighbours && entry.State != memory.Hidden && singular(entry.Facets) == facet {
				candidates = append(candidates, search.GemHit{Entry: entry})
			}
		}
	}
	var ids []string
	for _, other := range candidates {
		if len(ids) < maxOffers && other.ID != gem.ID && !slices.Contains(ids, other.ID) &&
			overlap.MayReplace(gem.Value, other.Value, facet != "" && singular(other.Facets) == facet) {
			ids = append(ids, other.ID)
		}
	}
	return ids
}

// offersOf returns a gem's offers. One lapses when either gem is hidden or deleted.
func (l *Library) offersOf(gem memory.Gem) []memory.Offer {
	offers := []memory.Offer{}
	for _, id := range gem.MayReplace {
		if older := l.gems.Get(id); older != nil && older.State != memory.Hidden && gem.State != memory.Hidden {
			offers = append(offers, memory.Offer{Gem: gem, Older: older.Gem})
		}
	}
	return offers
}

// Offers lists the replacements that wait for the user's answer, newest first.
func (l *Library) Offers() []memory.Offer {
	var gems []memory.Gem
	for entry := range l.gems.All() {
		if len(entry.MayReplace) > 0 {
			gems = append(gems, entry.Gem)
		}
	}
	slices.SortFunc(gems, oldestFirst)
	offers := []memory.Offer{}
	for _, gem := range slices.Backward(gems) {
		offers = append(offers, l.offersOf(gem)...)
	}
	return offers
}

// AnswerOffer closes an offer. Replacing hides the older gem, so nothing is lost.
func (l *Library) AnswerOffer(id, olderID string, replace bool) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	newer, err := l.entry(id)
	if err != nil {
		return err
	}
	older, err := l.entry(olderID)
	if err != nil {
		return err
	}
	if id == olderID {
		return memory.Errorf(memory.ErrInvalid, "a gem cannot replace itself")
	}
	changes := []gemChange{{gem: newer.Gem}, {gem: older.Gem}}
	changes[0].gem.MayReplace = without(newer.MayReplace, olderID)
	if hidden := &changes[1].gem; replace {
		hidden.State, hidden.ReplacedBy, hidden.UpdatedAt = memory.Hidden, id, memory.Now()
	}
	return l.saveGems(changes...)
}
