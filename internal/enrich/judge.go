package enrich

import (
	"maps"
	"slices"

	"backstory/internal/memory"
	"backstory/internal/planner"
	"backstory/internal/search"
)

// A gem's score adds three kinds of evidence, each from 0 to about 1.
var (
	// sureWeight is for a facet that the request needs whatever the gem says.
	sureWeight = planner.K("sure", 0.7)
	// ifCloseWeight is for a facet that may matter, in a gem close to the prompt.
	ifCloseWeight = planner.K("ifclose", 0.5)
	// closeWeight is for closeness alone, which covers what no facet does.
	closeWeight = planner.K("close", 0.4)

	// enough is the least score of a chosen gem; a sensitive one needs more.
	enough         = planner.K("enough", 0.35)
	sensitiveExtra = planner.K("sens", 0.1)
	// keywordWeight is what matching every word of the prompt adds to closeness.
	keywordWeight = planner.K("kw", 0.5)
	// bindingNeed is the sureness from which a constraint is never crowded out.
	bindingNeed   = 0.5
	favouriteLift = 1.1
	// filedWeight is the confidence put in a collection that the user chose.
	filedWeight = 0.75
)

// verdict says how well a gem fits a request, and why.
type verdict struct {
	// score is zero for a gem that does not fit.
	score float64
	// facet names the need that the gem meets best, if any.
	facet, reason string
	// binding marks a constraint that the request cannot do without.
	binding bool
}

// judge weighs gems against one plan.
type judge struct {
	plan  planner.Plan
	local *planner.Local
	needs map[string]planner.Need
}

func newJudge(plan planner.Plan, local *planner.Local) *judge {
	j := &judge{plan: plan, local: local, needs: map[string]planner.Need{}}
	for _, question := range plan.SubQuestions {
		maps.Copy(j.needs, question.Needs)
	}
	return j
}

func (j *judge) mayFit(hit search.GemHit) bool { return j.weigh(hit).score > 0 }

// rank is a gem's score as an answer to one sub-question. The open question
// takes every gem that no other does, so a wrong label cannot lose a strong match.
func (j *judge) rank(question planner.SubQuestion, hit search.GemHit) float64 {
	v := j.weigh(hit)
	if _, asked := question.Needs[v.facet]; asked || question.Open && v.facet == "" {
		return v.score
	}
	return 0
}

func (j *judge) weigh(hit search.GemHit) verdict {
	closeness := j.local.Closeness(hit.Cosine) + keywordWeight*hit.Keyword
	if len(j.plan.Vector) == 0 || hit.Vector.IsZero() {
		closeness = 1.5 * hit.Keyword
	}
	v := verdict{reason: "Close to what you asked about"}
	var sure, ifClose, best float64
	for _, facet := range j.facetsOf(hit.Entry) {
		need, weight := j.needs[facet.Name], float64(facet.Weight)
		sure, ifClose = sure+weight*need.Sure, ifClose+weight*need.IfClose
		if share := weight * (need.Sure + need.IfClose*closeness); share > best && share > 0.15 {
			best, v.facet, v.reason = share, facet.Name, need.Reason
		}
	}
	sure, ifClose = min(sure, 1), min(ifClose, 1)
	score := sureWeight*sure + (ifCloseWeight*ifClose+closeWeight)*closeness
	if hit.State == memory.Favorited {
		score *= favouriteLift
	}
	if score < enough || score < enough+sensitiveExtra*planner.Sensitivity(hit.Facets)*(2-ifClose) {
		return verdict{}
	}
	v.score, v.binding = score, hit.SemanticType == memory.Constraint && sure >= bindingNeed
	return v
}

// facetsOf lets a collection of the user's own correct the automatic facets: the
// gem then also counts for the most needed facet that is filed there.
func (j *judge) facetsOf(entry *search.Entry) []memory.Facet {
	if entry.AutoCollections {
		return entry.Facets
	}
	filed, most := memory.Facet{Weight: float32(filedWeight)}, 0.0
	for _, collection := range entry.Collections {
		if planner.FiledUnder(entry.Facets[:min(1, len(entry.Facets))], collection) {
			continue
		}
		for name, need := range j.needs {
			urgency := need.Sure + need.IfClose
			if (urgency > most || urgency == most && name < filed.Name) && planner.FiledUnder([]memory.Facet{{Name: name}}, collection) {
				filed.Name, most = name, urgency
			}
		}
	}
	if filed.Name == "" {
		return entry.Facets
	}
	return append(slices.Clip(entry.Facets), filed)
}
