// Package planner knows what matters to a request. It labels each gem once with
// the facets of life that it speaks of, and reads a prompt into a Plan: an
// intent, and five sub-questions that say which facets are needed.
//
// The taxonomy in data/ ties kinds of request to facets. Small classifiers,
// trained by internal/tools/train on the model-written examples in examples/,
// recognise both.
package planner

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"backstory/internal/memory"
)

var (
	//go:embed data/facets.txt
	facetsFile string
	//go:embed data/kinds.txt
	kindsFile string
)

// Names in the taxonomy that the code depends on.
const (
	otherFacet    = "other"
	knowledgeKind = "knowledge"
	smallTalkKind = "small-talk"
	textTaskKind  = "text-task"
	materialKind  = "material"
	followUpKind  = "follow-up"
)

// tiers says how surely a facet is wanted, by the word that lists it under a kind.
var tiers = map[string]float64{"needs": 1, "helps": 0.65, "related": 0}

type facet struct {
	name, question, noun string
	collections          []string
	semanticType         memory.SemanticType

	sensitive, singular, someone, withheld bool
}

type kind struct {
	name, label, domain string
	intent              memory.IntentType
	// wants holds each listed facet's tier. It is empty for an impersonal kind.
	wants map[string]float64
}

type taxonomy struct {
	facets     []*facet
	facetNamed map[string]*facet
	kindNamed  map[string]*kind
}

// builtIn panics on a malformed file, which no test run would survive.
var builtIn = sync.OnceValue(func() *taxonomy {
	t, err := parseTaxonomy(facetsFile, kindsFile)
	if err != nil {
		panic(err)
	}
	return t
})

// KindLabel returns the words for a kind of request, if there is such a kind.
func KindLabel(kind string) (string, bool) {
	if k := builtIn().kindNamed[kind]; k != nil {
		return k.label, true
	}
	return "", false
}

// IsFacet reports whether the taxonomy has a facet of that name.
func IsFacet(name string) bool { return builtIn().facetNamed[name] != nil }

// IsPersonal reports whether requests of a kind can get gems.
func IsPersonal(kind string) bool {
	k := builtIn().kindNamed[kind]
	return k != nil && len(k.wants) > 0
}

func parseTaxonomy(facets, kinds string) (*taxonomy, error) {
	t := &taxonomy{facetNamed: map[string]*facet{}, kindNamed: map[string]*kind{}}
	if err := t.parseFacets(facets); err != nil {
		return nil, fmt.Errorf("facets.txt: %w", err)
	}
	if err := t.parseKinds(kinds); err != nil {
		return nil, fmt.Errorf("kinds.txt: %w", err)
	}
	return t, nil
}

func (t *taxonomy) parseFacets(file string) error {
	question := ""
	for _, line := range dataLines(file) {
		if text, ok := strings.CutPrefix(line, "? "); ok {
			question = text
			continue
		}
		cells := splitTrimmed(line, "|")
		if len(cells) != 5 || question == "" || t.facetNamed[cells[0]] != nil {
			return fmt.Errorf("%q is not a new facet of five cells under a question", line)
		}
		f := &facet{name: cells[0], question: question, noun: cells[4],
			collections: splitTrimmed(cells[1], ","), semanticType: memory.SemanticType(cells[2])}
		if !slices.Contains(f.semanticType.Values(), f.semanticType) {
			return fmt.Errorf("%s has the unknown type %q", f.name, f.semanticType)
		}
		for flag := range strings.FieldsSeq(cells[3]) {
			switch flag {
			case "sensitive":
				f.sensitive = true
			case "singular":
				f.singular = true
			case "withheld":
				f.withheld = true
			case "someone":
				f.someone = true
			default:
				return fmt.Errorf("%s has the unknown flag %q", f.name, flag)
			}
		}
		t.facets, t.facetNamed[f.name] = append(t.facets, f), f
	}
	return nil
}

func (t *taxonomy) parseKinds(file string) error {
	var k *kind
	for _, line := range dataLines(file) {
		words := strings.Fields(line)
		if tier, ok := tiers[words[0]]; ok && k != nil {
			for _, name := range words[1:] {
				if _, twice := k.wants[name]; twice || t.facetNamed[name] == nil {
					return fmt.Errorf("%s lists %q, which is repeated or not a facet", k.name, name)
				}
				k.wants[name] = tier
			}
			continue
		}
		cells := splitTrimmed(line, "|")
		if len(cells) != 4 || t.kindNamed[cells[0]] != nil {
			return fmt.Errorf("%q is not a new kind of four cells", line)
		}
		k = &kind{name: cells[0], label: cells[1], intent: memory.IntentType(cells[2]), domain: cells[3], wants: map[string]float64{}}
		if !slices.Contains(k.intent.Values(), k.intent) {
			return fmt.Errorf("%s has the unknown intent type %q", k.name, k.intent)
		}
		t.kindNamed[k.name] = k
	}
	return nil
}

// dataLines drops blank lines and comments.
func dataLines(file string) []string {
	return slices.DeleteFunc(splitTrimmed(file, "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

func splitTrimmed(text, separator string) []string {
	parts := strings.Split(text, separator)
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return parts
}

// Collections lists the collections under which a gem can be filed automatically.
func Collections() []string {
	var names []string
	for _, f := range builtIn().facets {
		names = append(names, f.collections...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
