package overlap

import (
	"slices"
	"strings"
	"unicode"

	"backstory/internal/keyword"
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

var (
	// negations turn a statement around, grammatically or by their sense.
	negations = set(`not no never hate hates dislike dislikes detest avoid avoids stopped quit gave sold
		lost left used allergic intolerant`)
	// stances say how the person stands to a topic, and are no part of it.
	stances = set(`like likes love loves enjoy enjoys adore prefer prefers want eat eats drink drinks use uses own owns
		have has got really very much still now longer anymore any more just recently actually always up stand fan`)
	// others are people and animals that a gem can be about, other than the user.
	others = set(`wife husband partner girlfriend boyfriend fiancé fiancée mother mom mum father dad parents son daughter
		kid kids child children brother sister friend boss colleague neighbor grandmother grandfather grandma
		grandpa aunt uncle cousin dog cat he she they`)
	// notNow marks the past or a wish, which the present does not replace.
	notNow = set(`grew born was were lived worked originally previously formerly used want plan planning hope would will`)
)

// claim is a gem reduced to what a contradiction turns on.
type claim struct {
	words                   []string
	subject, topic, numbers []string
	negative                bool
}

func parse(value string) claim {
	c := claim{words: words(value)}
	var topic []string
	for _, word := range c.words {
		switch base := strings.TrimSuffix(word, "'s"); {
		case others[base] && c.words[0] != "i":
			c.subject = append(c.subject, base)
		case negations[word]:
			c.negative = !c.negative
		case strings.ContainsFunc(word, unicode.IsDigit):
			c.numbers = append(c.numbers, word)
		case !stances[word] && word != "user":
			topic = append(topic, word)
		}
	}
	c.topic = keyword.QueryTerms(strings.Join(topic, " "))
	slices.Sort(c.topic)
	return c
}

// MayReplace reports whether two gems seem unable to be true together: one
// denies the other, gives another number or another favourite, or (with
// sameSingularFacet) states anew something that a person has one of, such as a
// home city. It is a reason to ask, never to act.
func MayReplace(newer, older string, sameSingularFacet bool) bool {
	a, b := parse(newer), parse(older)
	if len(a.words) == 0 || len(b.words) == 0 || !slices.Equal(a.subject, b.subject) {
		return false
	}
	if len(a.topic) > 0 && slices.Equal(a.topic, b.topic) {
		renumbered := len(a.numbers) > 0 && len(b.numbers) > 0 && !slices.Equal(a.numbers, b.numbers)
		return a.negative != b.negative || renumbered
	}
	if slot := a.favourite(); slot != "" && slot == b.favourite() {
		return true
	}
	return sameSingularFacet && a.holdsNow() && b.holdsNow() && !contains(a.topic, b.topic) && !contains(b.topic, a.topic)
}

// favourite returns the "color" of "my favorite color is green".
func (c claim) favourite() string {
	start, end := slices.Index(c.words, "favorite"), slices.Index(c.words, "is")
	if start < 0 || end <= start {
		return ""
	}
	return strings.Join(c.words[start+1:end], " ")
}

func (c claim) holdsNow() bool {
	return !c.negative && !slices.ContainsFunc(c.words, func(word string) bool { return notNow[word] })
}

// contains reports whether one topic only adds detail to another.
func contains(detailed, plain []string) bool {
	return !slices.ContainsFunc(plain, func(term string) bool { return !slices.Contains(detailed, term) })
}
