// Package propose owns the spotting of lasting facts in what the user writes
// about themselves. Few and right beats many: it takes only plain first-person
// statements of a handful of kinds, in English.
package propose

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	// maxMessageBytes passes over long messages, whose "I" is often someone else.
	maxMessageBytes = 1200
	maxFactBytes    = 160
	maxFacts        = 2
)

type patterns struct{ quoted, sentence, lead, clause, lasting, passing, foreign *regexp.Regexp }

var compiled = sync.OnceValue(func() patterns {
	const am, adverb = `i(?:'m| am)`, `(?: (?:just|recently|now|also|currently|finally|still))?`
	return patterns{
		quoted:   regexp.MustCompile("(?s:```.*?(?:```|\\z))|`[^`]*`|\"[^\"]*\"|“[^”]*”|(?m:^\\s*>.*$)"),
		sentence: regexp.MustCompile(`(?:[^.!?\n]|\.\S)+[.!?]?`),
		lead:     regexp.MustCompile(`(?i)^(?:(?:hi|hey|hello|so|well|also|btw|by the way|fyi|for context|note that|remember that|since|as|because)[,:]? +)+`),
		// clause marks where a statement gives way to the request.
		clause: regexp.MustCompile(`(?i)[;:]| [-–—] |,? (?:and|so|but) (?:i|i'm|i'd|we|now|need|want|would|am)\b|` +
			`(?:,|,? and|,? so|,? but) (?:what|which|where|how|can|could|should|any|please|is|are|do|give|suggest|recommend|find|help|plan)\b|, so\b`),
		lasting: regexp.MustCompile(`(?i)^(?:` + strings.Join([]string{
			`(?:i|we)(?:'ve| have)?` + adverb + ` (?:moved|relocated) to (?-i:\p{Lu})`,
			`(?:i|we)` + adverb + ` live (?:in|near|with|alone)\b`,
			`i` + adverb + ` work (?:as|at|for|in|from home|remotely|nights)\b`,
			`i(?:'ve| have)?` + adverb + ` (?:started (?:a (?:new )?job|working) (?:as|at)|retired|got married|been diagnosed with|was diagnosed with)\b`,
			`(?:` + am + `|my (?:son|daughter|wife|husband|partner|kid|child) is)` + adverb +
				` (?:an? )?(?:(?:severely |very )?allergic to|\w+[ -]intolerant|vegan|vegetarian|pescatarian|coeliac|celiac|diabetic|pregnant|retired|dyslexic|left-handed|colou?r-?blind|\d{2} years old)\b`,
			am + adverb + ` an? (?:[\w-]+ ){0,2}(?:nurse|teacher|doctor|engineer|developer|programmer|designer|student|lawyer|accountant|researcher|manager|writer|electrician|chef)\b`,
			am + adverb + ` (?:training for an?|saving (?:up )?for)\b`,
			`(?:i|we)(?: have|'ve got)` + adverb + ` (?:an? |one |two |three |four |\d )?(?:[\w-]+ )?` +
				`(?:kids?|children|sons?|daughters?|toddler|baby|twins|dogs?|cats?|puppy|allergy|allergies|asthma|diabetes|adhd|arthritis|ibs)(?:$| (?:aged|called|named|and|who)\b|,)`,
			`i (?:don't|do not|never|can't|cannot|no longer) (?:eat|drink|drive|own a car)\b`,
			`my favou?rite \w+(?: \w+)? is\b`,
		}, "|") + `)`),
		// passing marks a statement as of the moment, or as leaning on the chat.
		passing: regexp.MustCompile(`(?i)\b(?:today|tonight|tomorrow|yesterday|right now|for now|this|that|these|it|here|if|maybe|might|enough|fear|hope)\b`),
		// foreign marks a message whose first person is not the user.
		foreign: regexp.MustCompile(`(?i)\b(?:pretend|imagine|suppose|role-?play|act as|let's say|hypothetical|translate|proofread|rewrite|rephrase|` +
			`correct (?:this|my)|grammar|story|poem|lyrics|character|wrote|writes|said|says)\b`),
	}
})

// Facts returns the lasting facts that the user states in their own message.
func Facts(message string) (facts []string) {
	p := compiled()
	message = strings.ReplaceAll(message, "’", "'")
	if len(message) > maxMessageBytes || p.foreign.MatchString(message) {
		return nil
	}
	for _, sentence := range p.sentence.FindAllString(p.quoted.ReplaceAllString(message, "\n"), -1) {
		fact := p.lead.ReplaceAllString(strings.TrimSpace(sentence), "")
		if at := p.clause.FindStringIndex(fact); at != nil {
			fact = fact[:at[0]]
		}
		fact = strings.TrimRight(fact, " ,.!")
		if len(fact) > maxFactBytes || strings.HasSuffix(fact, "?") || !p.lasting.MatchString(fact) || p.passing.MatchString(fact) {
			continue
		}
		if fact = strings.ToUpper(fact[:1]) + fact[1:]; len(facts) < maxFacts && !slices.Contains(facts, fact) {
			facts = append(facts, fact)
		}
	}
	return facts
}
