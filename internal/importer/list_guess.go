package importer

import (
	"slices"

	"backstory/internal/memory"
)

// The longest that a short entry is, in estimated tokens. The second is for one
// that is dated, fenced or plainly about the user.
const (
	shortLine  = 50
	shortEntry = 125
)

var documentMarkup = pattern("`|^[|><]|]\\(")

// short reports whether the entry reads as one fact, and not as prose.
func (e entry) short() bool {
	switch tokens := memory.EstimateTokens(e.text); {
	case tokens > shortEntry:
		return false
	case e.fenced || !e.date.IsZero() || personal().MatchString(e.text) && !e.wrapped && len(sentences(e.text)) <= 3:
		return true
	case e.marked:
		return tokens <= shortLine && !documentMarkup().MatchString(e.text)
	default:
		return tokens <= shortLine && !e.wrapped && len(sentences(e.text)) == 1 && !documentMarkup().MatchString(e.text)
	}
}

// likely reports whether the text is mostly short entries.
func (l list) likely() bool {
	var short, shortBytes, otherBytes, aroundBytes, plain int
	// Where one paragraph is broken into lines, other long lines are parts of paragraphs too.
	wraps := slices.ContainsFunc(l.entries, func(e entry) bool { return e.wrapped })
	for _, e := range l.entries {
		if !e.short() || wraps && !e.marked && len(e.text) >= wrapWidth && !personal().MatchString(e.text) {
			otherBytes += len(e.text)
			continue
		}
		short, shortBytes = short+1, shortBytes+len(e.text)
		if !e.marked && !e.fenced && !personal().MatchString(e.text) {
			plain++
		}
	}
	for _, e := range l.around {
		aroundBytes += len(e.text)
	}
	const remarks = 400
	switch {
	case l.code || short == 0 || 3*short < 2*len(l.entries) || shortBytes < otherBytes:
		return false
	case plain == short && (short == 1 || l.titled && count(l.entries, endsSentence) == len(l.entries)):
		return false // a lone sentence, or short paragraphs under a title
	case l.titled && !l.entries[0].fenced:
		return aroundBytes <= shortBytes/2
	}
	return aroundBytes <= max(remarks, shortBytes)
}
