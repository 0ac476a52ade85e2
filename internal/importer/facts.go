package importer

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"backstory/internal/memory"
)

var errManyFacts = memory.Errorf(memory.ErrTooLarge, "one import takes up to %d facts or %d MB of them; split the file", maxFacts, maxFactBytes>>20)

var colourCode = pattern(`\x1B\[[\d;]*m`)

// tidy removes what copying from a page or a terminal leaves in text.
func tidy(text string) string {
	if strings.Contains(text, "\x1B") {
		text = colourCode().ReplaceAllString(text, "")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\u00A0':
			return ' '
		case r == '\u200B' || r == '\uFEFF' || unicode.IsControl(r) && !unicode.IsSpace(r):
			return -1
		}
		return r
	}, text)
}

// fact proposes a fact, or counts it as failed under the name of its place.
func (r *reader) fact(place string, fact memory.Fact) error {
	fact.Value = tidy(fact.Value)
	for i, name := range fact.Collections {
		fact.Collections[i] = tidy(name)
	}
	return r.exactFact(place, fact)
}

// exactFact is fact for a table, which must come back as it was exported.
func (r *reader) exactFact(place string, fact memory.Fact) error {
	value, err := memory.CleanValue(strings.ToValidUTF8(fact.Value, "\uFFFD"))
	if err == nil {
		fact.Collections, err = memory.CleanCollections(fact.Collections)
	}
	if err != nil {
		r.report.Fail(place, err)
		return nil
	}
	fact.Value = strings.Clone(value)
	r.factBytes += len(value) + len(strings.Join(fact.Collections, ""))
	if len(r.report.Facts) >= maxFacts || r.factBytes > maxFactBytes {
		return errManyFacts
	}
	r.report.Facts = append(r.report.Facts, fact)
	return nil
}

// factOnce is fact for an export that repeats itself.
func (r *reader) factOnce(place string, fact memory.Fact) error {
	if r.repeats(fact.Value) {
		return nil
	}
	return r.fact(place, fact)
}

// repeats reports whether it has been given the text before.
func (r *reader) repeats(text string) bool {
	digest := sha256.Sum256([]byte(text))
	key := [16]byte(digest[:])
	known := r.known[key]
	r.known[key] = true
	return known
}

// semanticType leaves a type that is not ours to be chosen automatically.
func semanticType(name string) memory.SemanticType {
	if known := memory.SemanticType(word(name)); slices.Contains(known.Values(), known) {
		return known
	}
	return ""
}

// setState translates another product's state, and reports whether the fact is
// to be proposed. An unknown state may mean hidden, so it fails.
func (r *reader) setState(place string, fact *memory.Fact, state string) bool {
	switch word(state) {
	case "", "default", "active", "visible", "normal", "null", "none", "na":
	case "favorited", "favourited", "favorite", "favourite", "starred":
		fact.State = memory.Favorited
	case "hidden", "paused", "archived", "inactive", "private":
		fact.State = memory.Hidden
	case "deleted", "removed", "trashed":
		r.report.Skip(place, "deleted where it came from")
		return false
	default:
		r.report.Fail(place, fmt.Errorf("its state, %.40q, is none of default, favorited, hidden and deleted", state))
		return false
	}
	return true
}
