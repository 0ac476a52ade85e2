package planner

import (
	_ "embed"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"backstory/internal/keyword"
)

//go:embed data/people.txt
var peopleFile string

// rolesByTerm gives each word of people.txt a bit for every line that it is on.
var rolesByTerm = sync.OnceValue(func() map[string]uint64 {
	roles := map[string]uint64{}
	for i, line := range dataLines(peopleFile) {
		for token := range keyword.Tokens(line) {
			roles[token.Term] |= 1 << i
		}
	}
	return roles
})

// Cast is who a request speaks of, by role ("my sister") or by name.
type Cast struct {
	roles uint64
	terms []string
}

// CastOf takes a request's keyword terms.
func CastOf(terms []string) Cast {
	cast := Cast{terms: terms}
	for _, term := range cast.terms {
		cast.roles |= rolesByTerm()[term]
	}
	return cast
}

// Match is positive for a gem about someone in the cast, negative for one about
// someone else, and zero when either leaves that open.
func (c Cast) Match(gem string) int {
	var roles uint64
	for token := range keyword.Tokens(gem) {
		roles |= rolesByTerm()[token.Term]
		initial, _ := utf8.DecodeRuneInString(gem[token.Start:])
		if token.Start > 0 && unicode.IsUpper(initial) && slices.Contains(c.terms, token.Term) {
			return 1
		}
	}
	switch {
	case roles&c.roles != 0:
		return 1
	case roles != 0 && c.roles != 0:
		return -1
	default:
		return 0
	}
}

// HasRoles reports whether the request speaks of anyone by their role.
func (c Cast) HasRoles() bool { return c.roles != 0 }
