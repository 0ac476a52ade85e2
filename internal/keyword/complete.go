package keyword

import (
	"cmp"
	"slices"
	"strings"

	index "github.com/blevesearch/bleve_index_api"
)

const (
	minPrefix      = 2
	maxCompletions = 3
	// maxCompletionScan bounds the work for a prefix that half the words have.
	maxCompletionScan = 2000
)

// Complete returns a query's terms for someone who is still typing it: if the
// last word is in no document, the commonest terms that it could become take
// its place.
func (x *Index) Complete(query string) ([]string, error) {
	terms := QueryTerms(query)
	var last Token
	for token := range Tokens(query) {
		last = token
	}
	typed := fold(query[last.Start:last.End])
	if last.End != len(query) || len(typed) < minPrefix {
		return terms, nil
	}
	var found []index.DictEntry
	err := x.read(func(reader index.IndexReader, _ state) error {
		// A stem can be shorter than what was typed ("runni" for "run"), so look
		// a little above the prefix too.
		dictionary, err := reader.FieldDictPrefix(textField, []byte(typed[:max(min(len(typed), 3), len(typed)-4)]))
		if err != nil {
			return err
		}
		defer dictionary.Close()
		for range maxCompletionScan {
			entry, err := dictionary.Next()
			if entry == nil || err != nil {
				return err
			}
			if entry.Count > 0 && (entry.Term == last.Term || strings.HasPrefix(entry.Term, typed) || strings.HasPrefix(typed, entry.Term)) {
				found = append(found, *entry)
			}
		}
		return nil
	})
	if len(found) == 0 || slices.ContainsFunc(found, func(entry index.DictEntry) bool { return entry.Term == last.Term }) {
		return terms, err
	}
	slices.SortFunc(found, func(a, b index.DictEntry) int {
		return cmp.Or(cmp.Compare(min(len(b.Term), len(typed)), min(len(a.Term), len(typed))), cmp.Compare(b.Count, a.Count))
	})
	terms = slices.DeleteFunc(terms, func(term string) bool { return term == last.Term })
	for _, entry := range found[:min(len(found), maxCompletions)] {
		if len(entry.Term) >= min(len(found[0].Term), len(typed)) && !slices.Contains(terms, entry.Term) {
			terms = append(terms, entry.Term)
		}
	}
	return terms, err
}
