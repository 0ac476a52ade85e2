package memory

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Limits on a gem, in characters and items.
const (
	MaxGemLength        = 10_000
	MaxCollectionLength = 100
	MaxCollections      = 50
)

// SemanticType says what sort of fact a gem is.
type SemanticType string

// The semantic types.
const (
	Constraint     SemanticType = "constraint"
	Preference     SemanticType = "preference"
	Activity       SemanticType = "activity"
	Characteristic SemanticType = "characteristic"
	Goal           SemanticType = "goal"
)

// Values lists the semantic types.
func (SemanticType) Values() []SemanticType {
	return []SemanticType{Constraint, Preference, Activity, Characteristic, Goal}
}

// State says how the user has marked a gem.
type State string

// The states. A hidden gem is never searched or sent.
const (
	Default   State = "default"
	Favorited State = "favorited"
	Hidden    State = "hidden"
)

// Values lists the states.
func (State) Values() []State { return []State{Default, Favorited, Hidden} }

// Gem is one personal fact.
type Gem struct {
	ID           string       `json:"id"`
	Value        string       `json:"value"`
	Collections  []string     `json:"collections"`
	SemanticType SemanticType `json:"semanticType"`
	State        State        `json:"state"`
	CreatedAt    time.Time    `json:"createdAt"`
	UpdatedAt    time.Time    `json:"updatedAt"`

	// AutoCollections and AutoType mark labels that Backstory chose. Those
	// follow the value and the model; the user's own never change.
	AutoCollections bool `json:"autoCollections,omitempty"`
	AutoType        bool `json:"autoType,omitempty"`
	// MutedFor lists the kinds of request that the user keeps this gem out of.
	MutedFor []string `json:"mutedFor,omitempty"`
	// MayReplace lists older gems that this one seems to contradict, until the
	// user answers the offer.
	MayReplace []string `json:"mayReplace,omitempty"`
	// ReplacedBy names the gem in whose favour the user hid this one.
	ReplacedBy string `json:"replacedBy,omitempty"`
}

// Labels are what a gem is filed under.
type Labels struct {
	Collections  []string
	SemanticType SemanticType
}

// CleanValue trims a gem's text, and refuses one that is empty or too long.
func CleanValue(value string) (string, error) {
	value = strings.TrimSpace(value)
	if !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsSpace(r) && !unicode.In(r, unicode.Cc, unicode.Cf) }) {
		return "", Errorf(ErrInvalid, "a gem needs some text in its value")
	}
	if length := utf8.RuneCountInString(value); length > MaxGemLength {
		return "", Errorf(ErrTooLarge, "a gem holds up to %d characters, and this one has %d", MaxGemLength, length)
	}
	return value, nil
}

// CleanCollections tidies the spaces in each name, and drops blanks and repeats.
func CleanCollections(names []string) ([]string, error) {
	if len(names) > MaxCollections {
		return nil, Errorf(ErrTooLarge, "a gem can be in up to %d collections, not %d", MaxCollections, len(names))
	}
	clean := make([]string, 0, len(names))
	for _, name := range names {
		name = strings.Join(strings.Fields(name), " ")
		if utf8.RuneCountInString(name) > MaxCollectionLength {
			return nil, Errorf(ErrTooLarge, "a collection's name holds up to %d characters", MaxCollectionLength)
		}
		if name != "" && !ContainsFold(clean, name) {
			clean = append(clean, name)
		}
	}
	return clean, nil
}

// ContainsFold reports whether names holds name in any letter case.
func ContainsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// GemFields are the parts of a gem that the user sets. A nil field is left as
// it is; empty collections or an empty type ask for automatic ones.
type GemFields struct {
	Value        *string       `json:"value,omitempty"`
	Collections  *[]string     `json:"collections,omitempty"`
	SemanticType *SemanticType `json:"semanticType,omitempty"`
	State        *State        `json:"state,omitempty"`
}

// Facet is one aspect of life that a gem speaks of, such as an allergy or a
// home city, with the planner's confidence from 0 to 1.
type Facet struct {
	Name   string  `json:"name"`
	Weight float32 `json:"weight"`
}
