package planner

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"backstory/internal/embed"
	"backstory/internal/embed/embedtest"
	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/planner/head"
)

func TestEveryModelHasWeightsForTheWholeTaxonomy(t *testing.T) {
	var facets, kinds []string
	for _, f := range builtIn().facets {
		facets = append(facets, f.name)
	}
	for name := range builtIn().kindNamed {
		kinds = append(kinds, name)
	}
	versions := map[string]bool{}
	for _, spec := range append(embed.Specs(), embed.Spec{}) {
		local := For(spec.ID)
		heads := local.heads()
		if heads.Facet.Dims() != spec.Dims || versions[local.Version()] {
			t.Errorf("%q has no weights of its own; run make train", spec.ID)
		}
		versions[local.Version()] = true
		trained := slices.Sorted(slices.Values(slices.Concat(heads.Kind.Classes, heads.Form.Classes)))
		if !slices.Equal(heads.Facet.Classes, slices.Sorted(slices.Values(facets))) ||
			!slices.Equal(trained, slices.Sorted(slices.Values(append(kinds, head.Personal)))) {
			t.Errorf("the weights of %q are for another taxonomy; add examples and run make train", spec.ID)
		}
	}
	if For("someone/unknown-model") != For("") {
		t.Error("a model without weights should go by words")
	}
}

func TestMalformedTaxonomies(t *testing.T) {
	const facets = "? Why?\npets | Pets | characteristic | | your pets\n"
	for _, c := range []struct{ facets, kinds, want string }{
		{"pets | Pets | characteristic | | your pets", "", "under a question"},
		{facets + facets, "", "not a new facet"},
		{"? Why?\npets | Pets | hobby | | your pets", "", `unknown type "hobby"`},
		{"? Why?\npets | Pets | goal | furry | your pets", "", `unknown flag "furry"`},
		{facets, "vet | vets | planning", "four cells"},
		{facets, "vet | vets | healing | pets", `unknown intent type "healing"`},
		{facets, "vet | vets | planning | pets\n  needs cats", `"cats"`},
		{facets, "vet | vets | planning | pets\n  needs pets\n  helps pets", "repeated"},
	} {
		if _, err := parseTaxonomy(c.facets, c.kinds); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %s", err, c.want)
		}
	}
}

func TestDescribe(t *testing.T) {
	for _, c := range []struct {
		value, collection string
		semanticType      memory.SemanticType
		singular          bool
	}{
		{"I avoid dairy", "Health", memory.Constraint, false},
		{"I prefer oatmeal for breakfast", "Nutrition", memory.Preference, false},
		{"I work out at 7am", "Fitness", memory.Activity, false},
		{"I live in Leeds", "Location", memory.Characteristic, true},
		{"I moved to Bristol", "Location", memory.Characteristic, true},
		{"I'm saving for a boat", "Money", memory.Goal, false},
		{"My son is allergic to walnuts", "Health", memory.Constraint, false},
	} {
		vectors, err := embedtest.Model(t).Embed(t.Context(), []string{c.value})
		if err != nil {
			t.Fatal(err)
		}
		for _, vector := range [][]float32{vectors[0], nil} {
			local := For(embed.DefaultModel)
			labels, facets := local.Describe(c.value, vector)
			if !slices.Contains(labels.Collections, c.collection) || labels.SemanticType != c.semanticType || local.Singular(facets[0].Name) != c.singular {
				t.Errorf("%q with %d dimensions is %v, %v", c.value, len(vector), labels, facets)
			}
		}
	}
}

func TestAnyTextIsLabelledAndPlanned(t *testing.T) {
	texts := rapid.Map(rapid.SliceOfN(rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		". ", ": ", "\n", `"`, "。", "my dinner ", strings.Repeat("é", 130),
	})), 0, 12), func(parts []string) string { return strings.Join(parts, "") })
	for seed := range 300 {
		text := texts.Example(seed)
		if labels, facets := For("").Describe(text, nil); len(labels.Collections) == 0 || labels.SemanticType == "" || len(facets) == 0 {
			t.Fatalf("%q is %v, %v", text, labels, facets)
		}
		for _, passage := range passages(text) {
			if len(passage) > mediumMessage || !utf8.ValidString(passage) {
				t.Fatalf("%q has the passage %q", text, passage)
			}
		}
		plan, err := For("").Plan(t.Context(), Embedder{}, text, []string{texts.Example(seed + 1)})
		if err != nil || len(plan.SubQuestions) != subQuestions || !plan.SubQuestions[subQuestions-1].Open {
			t.Fatalf("%q has the plan %+v, %v", text, plan, err)
		}
	}
}

func TestEachKindAsksForAllItWantsOnce(t *testing.T) {
	for name, k := range builtIn().kindNamed {
		questions, asked := ask(needsOf(map[string]float64{name: 1})), 0
		for _, question := range questions {
			asked += len(question.Needs)
			if len(question.Needs) > 0 && len(question.Collections) == 0 {
				t.Errorf("%s asks %q of no collection", name, question.Text)
			}
		}
		if len(questions) != subQuestions || asked != len(k.wants) {
			t.Errorf("%s asks %d questions about %d of its %d facets", name, len(questions), asked, len(k.wants))
		}
	}
}

func TestCast(t *testing.T) {
	for _, c := range []struct {
		request, gem string
		want         int
	}{
		{"a gift for my mom", "My mother paints", 1},
		{"a gift for my mom", "My father paints", -1},
		{"a day out with the kids", "Our son is six", 1},
		{"a gift for marta", "My wife Marta paints", 1},
		{"a gift", "My wife Marta paints", 0},
		{"a gift for my mom", "I paint", 0},
	} {
		if got := CastOf(keyword.QueryTerms(c.request)).Match(c.gem); got != c.want {
			t.Errorf("%q and %q match by %d", c.request, c.gem, got)
		}
	}
	if roles := len(dataLines(peopleFile)); roles > 64 {
		t.Errorf("%d roles do not fit the bits of a Cast", roles)
	}
}
