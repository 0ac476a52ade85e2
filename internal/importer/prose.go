package importer

import (
	"strings"

	"github.com/rivo/uniseg"

	"backstory/internal/memory"
)

// shortWord is an abbreviation or initial, after which a sentence goes on.
var shortWord = pattern(`(?:^|\s)(?:\p{Lu}|Dr|Mr|Mrs|Ms|Prof|St|Mt|Jr|Sr|vs|e\.g|i\.e)\.\s*$`)

// proseFacts proposes each bullet and each sentence of what an assistant wrote about the user.
func (r *reader) proseFacts(place, text string, like memory.Fact) error {
	if text == "" {
		return nil
	}
	l := splitEntries(lineEnds.Replace(text))
	if l.tooLong {
		return errManyFacts
	}
	for _, e := range l.entries {
		facts, fact := []string{e.text}, like
		if inner := strings.Trim(e.text, "*_"); len(inner) == len(e.text)-2 && !endsSentence(entry{text: inner}) {
			continue // a heading in italics
		}
		if !e.marked {
			facts = sentences(e.text)
		}
		if !e.date.IsZero() {
			fact.CreatedAt = e.date
		}
		for _, fact.Value = range facts {
			if err := r.factOnce(place, fact); err != nil {
				return err
			}
		}
	}
	return nil
}

func sentences(text string) []string {
	var all []string
	for start, rest, state := 0, text, -1; rest != ""; {
		var sentence string
		sentence, rest, state = uniseg.FirstSentenceInString(rest, state)
		if end := len(text) - len(rest); rest == "" || !shortWord().MatchString(sentence[max(0, len(sentence)-12):]) {
			all, start = append(all, strings.TrimSpace(text[start:end])), end
		}
	}
	return all
}
