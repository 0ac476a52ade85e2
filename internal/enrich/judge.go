package enrich

import (
	"maps"
	"math"
	"slices"
	"sync"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/planner"
	"backstory/internal/search"
)

// A gem's score adds up several lines of evidence, each from 0 to about 1.
const (
	// sureWeight is for a facet that the request needs whatever the gem says.
	sureWeight = 0.7
	// ifCloseWeight is for a facet that may matter, in a gem close to the prompt.
	ifCloseWeight = 0.55
	// closeWeight is for closeness alone, which covers what no facet does.
	closeWeight = 0.5
	// mentionWeight is for a gem about someone whom the prompt mentions, and
	// collectionWeight for one in a collection of the user's that it names.
	mentionWeight, collectionWeight = 0.35, 0.5

	// enough is the least score of a chosen gem. A sensitive one needs
	// sensitiveExtra more, and twice that if no sub-question asks for it.
	enough, sensitiveExtra = 0.34, 0.1
	// A constraint is binding from this need, or from this score.
	bindingNeed, bindingScore = 0.5, 0.65

	// Matching every word of the prompt adds keywordWeight to closeness, or is
	// worth keywordAloneWeight where a vector is missing.
	keywordWeight, keywordAloneWeight = 0.5, 1.5
	favouriteLift                     = 1.1
	// filedWeight is the confidence put in a collection that the user chose.
	filedWeight = 0.83
	// strongMatch is the closeness from which a gem answers the open question.
	strongMatch = 0.45
	// faint is the weight under which a facet or a trait explains nothing.
	faint = 0.2
	// surelyWithheld is the confidence from which a secret is never offered.
	surelyWithheld = 0.7
)

// verdict says how well a gem fits a request, and why.
type verdict struct {
	// score is zero for a gem that does not fit.
	score float64
	// need is how surely the request wants the gem's facets, and closeness how
	// near the gem is to its subject.
	need, closeness float64
	// facet names the need that the gem meets best, if any.
	facet, reason string
	// binding marks a constraint that the request cannot do without.
	binding bool
}

// scoreFor is the score as an answer to one sub-question. The open question takes
// every gem that no other does, and every close one, so that neither a wrong
// label nor a full question can lose a strong match.
func (v verdict) scoreFor(question planner.SubQuestion) float64 {
	if _, asked := question.Needs[v.facet]; asked || question.Open && (v.facet == "" || v.closeness >= strongMatch) {
		return v.score
	}
	return 0
}

// judge weighs gems against one plan. It is safe for concurrent use.
type judge struct {
	plan    planner.Plan
	local   *planner.Local
	needs   map[string]planner.Need
	terms   []string
	cast    planner.Cast
	filings sync.Map // a collection's name to its filing
}

// filing is what one of the user's own collections means for a plan.
type filing struct {
	// facet is the most needed one that the taxonomy files there, if any.
	facet string
	// named is set when the prompt has every word of the collection's name.
	named bool
}

func newJudge(plan planner.Plan, local *planner.Local) *judge {
	j := &judge{plan: plan, local: local, needs: map[string]planner.Need{},
		terms: keyword.QueryTerms(plan.Text)}
	j.cast = planner.CastOf(j.terms)
	for _, question := range plan.SubQuestions {
		maps.Copy(j.needs, question.Needs)
	}
	return j
}

func (j *judge) weigh(hit search.GemHit) verdict {
	closeness := j.local.Closeness(hit.Cosine) + keywordWeight*hit.Keyword
	if len(j.plan.Vector) == 0 || hit.Vector.IsZero() {
		closeness = keywordAloneWeight * hit.Keyword
	}
	facets, namedCollection := j.withOwnCollections(hit.Entry)

	v := verdict{closeness: closeness, reason: "Close to what you asked about"}
	ifClose, best := 0.0, faint
	for _, facet := range facets {
		need, weight := j.needs[facet.Name], trust(facet)
		v.need, ifClose = min(1, v.need+weight*need.Sure), min(1, ifClose+weight*need.IfClose)
		if share := weight * (need.Sure + need.IfClose*closeness); share > best {
			best, v.facet, v.reason = share, facet.Name, need.Reason
		}
	}
	v.score = sureWeight*v.need + (ifCloseWeight*ifClose+closeWeight)*closeness
	if namedCollection != "" {
		v.score, v.reason = v.score+collectionWeight, "In your collection "+namedCollection+", which you mention"
	}
	mayMention := j.cast.HasRoles() || hit.Keyword > 0
	if !mayMention && v.score*favouriteLift < enough {
		return verdict{}
	}

	traits, constraint := planner.TraitsOf(hit.Facets), hit.SemanticType == memory.Constraint
	if mayMention && traits.Someone > faint {
		switch match := j.cast.Match(hit.Value); {
		case match > 0:
			v.score, v.reason = v.score+mentionWeight*traits.Someone, "About someone you mention"
		case match < 0 && !constraint:
			v.score = sureWeight * v.need / 2
		}
	}
	if hit.State == memory.Favorited {
		v.score *= favouriteLift
	}
	if traits.Withheld >= surelyWithheld || v.score < enough+sensitiveExtra*traits.Sensitive*(2-ifClose) {
		return verdict{}
	}
	v.binding = constraint && (v.need >= bindingNeed || v.score >= bindingScore)
	return v
}

// trust discounts a doubtful facet more than a sure one, since most irrelevant
// gems come in on a second guess.
func trust(facet memory.Facet) float64 {
	weight := float64(facet.Weight)
	return weight * math.Sqrt(weight)
}

// withOwnCollections returns a gem's facets, and any collection of the user's
// own that the prompt names. A collection that disagrees with the gem's main
// facet corrects it: the gem also counts for what is needed from that collection.
func (j *judge) withOwnCollections(entry *search.Entry) (facets []memory.Facet, named string) {
	facets = entry.Facets
	if entry.AutoCollections {
		return facets, ""
	}
	for _, collection := range entry.Collections {
		filed := j.filing(collection)
		if len(entry.Facets) > 0 && planner.FiledUnder(entry.Facets[0].Name, collection) {
			continue
		}
		if filed.named {
			named = collection
		}
		if filed.facet != "" {
			facets = append(slices.Clip(facets), memory.Facet{Name: filed.facet, Weight: filedWeight})
		}
	}
	return facets, named
}

func (j *judge) filing(collection string) filing {
	if known, ok := j.filings.Load(collection); ok {
		return known.(filing)
	}
	var filed filing
	terms := keyword.QueryTerms(collection)
	filed.named = len(terms) > 0 && !slices.ContainsFunc(terms, func(term string) bool { return !slices.Contains(j.terms, term) })
	most := 0.0
	for _, question := range j.plan.SubQuestions {
		if !memory.ContainsFold(question.Collections, collection) {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(question.Needs)) {
			need := question.Needs[name]
			if urgency := need.Sure + need.IfClose; urgency > most && planner.FiledUnder(name, collection) {
				filed.facet, most = name, urgency
			}
		}
	}
	j.filings.Store(collection, filed)
	return filed
}
