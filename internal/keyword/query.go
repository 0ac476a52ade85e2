package keyword

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// maxQueryTerms bounds the work that a pasted document can cause.
const maxQueryTerms = 128

// stopWords say nothing about a subject. "No" and "not" are absent on purpose:
// in a gem they carry the meaning.
const stopWords = `a about am an and any are as at be been but by can could did do does for from had has have he
her him his how i if in into is it its m me my of on or our please s she should so some that the their them then
there these they this those to us was we were what when where which who whom why will with would you your`

var stopTerms = sync.OnceValue(func() map[string]bool {
	terms := map[string]bool{}
	for token := range Tokens(strings.ToLower(stopWords)) {
		terms[token.Term] = true
	}
	return terms
})

// QueryTerms returns the distinct terms to search for, in order. Stop words are
// left out unless the query has nothing else.
func QueryTerms(query string) []string {
	var terms, stops []string
	for token := range Tokens(query) {
		list := &terms
		if stopTerms()[token.Term] {
			list = &stops
		}
		if !slices.Contains(*list, token.Term) {
			*list = append(*list, token.Term)
		}
		if len(terms) == maxQueryTerms {
			break
		}
	}
	if len(terms) == 0 {
		return stops
	}
	return terms
}

// LoneHanWord recognises the terms of one word of two Han characters. Its
// characters also occur apart, in other words, and in a short text they can
// outscore the word itself.
func LoneHanWord(terms []string) (string, bool) {
	if len(terms) != 3 {
		return "", false
	}
	for _, term := range terms {
		if r := []rune(term); len(r) == 2 && unicode.Is(unicode.Han, r[0]) && unicode.Is(unicode.Han, r[1]) {
			return term, slices.Contains(terms, string(r[0])) && slices.Contains(terms, string(r[1]))
		}
	}
	return "", false
}
