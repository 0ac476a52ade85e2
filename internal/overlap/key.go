// Package overlap owns how two gems relate: whether they are the same fact in
// trivially different words, and whether one seems to replace the other.
package overlap

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// pieces are numbers with their sign and separators, words, the symbols that
// carry meaning, and punctuation that is spoken of: in quotes, or between spaces.
// Other punctuation falls between them.
var pieces = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\B-|\B\.)?\d+(?:[.,:/-]\d+)*|[\pL\pM]+(?:'[\pL\pM]+)*|[\pN\pS%#&@\\]|-(?:[\s.,;!]|$)|` +
		`\B['"]\pP{1,2}['"]\B| [,;*/_'"] |:-?[()]`)
})

var plainMarks = strings.NewReplacer("’", "'", "‘", "'", "`", "'", "´", "'", "“", `"`, "”", `"`, "−", "-", "–", "-", "‐", "-", "‑", "-")

var thousands = regexp.MustCompile(`^[1-9]\d{0,2}(?:,\d{3})+$`)

// spellings maps a word to the form that stands for all of its spellings.
var spellings = map[string]string{
	"i'm": "i am", "im": "i am", "i've": "i have", "i'll": "i will", "i'd": "i would",
	"we're": "we are", "we've": "we have", "they're": "they are", "it's": "it is",
	"can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not",
	"dont": "do not", "doesnt": "does not", "an": "a", "the": "", "&": "and",
	"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6",
	"seven": "7", "eight": "8", "nine": "9", "ten": "10", "eleven": "11", "twelve": "12",
	"favourite": "favorite", "colour": "color", "flavour": "flavor", "neighbour": "neighbor",
}

// Key is equal for two gems only if they differ in nothing but letter case,
// spacing, punctuation, contractions and the like. A different number, subject,
// negation or word order gives a different key.
func Key(value string) string {
	if key := strings.Join(words(value), " "); key != "" {
		return key
	}
	return value
}

func words(value string) []string {
	text := strings.ToLower(norm.NFKC.String(plainMarks.Replace(value)))
	var all []string
	for _, at := range pieces().FindAllStringIndex(text, -1) {
		piece := text[at[0]:at[1]]
		if piece[0] == '-' {
			piece = strings.TrimRight(piece, " \t\r\n.,;!")
		}
		switch spelling, known := spellings[piece]; {
		case known:
			piece = spelling
		case piece == "-" && (at[0] == 0 || text[at[0]-1] == ' '):
			continue // a dash between words, unlike the minus of blood group A-
		case thousands.MatchString(piece):
			piece = strings.ReplaceAll(piece, ",", "")
		case strings.HasSuffix(piece, "n't"):
			piece = strings.TrimSuffix(piece, "n't") + " not"
		}
		all = append(all, strings.Fields(piece)...)
	}
	return all
}
