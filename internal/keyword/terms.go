package keyword

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"

	"backstory/internal/memory"
)

// maxTermBytes cuts runs such as base64, which nobody types whole.
const maxTermBytes = 64

// Token is a term, and the bytes of the text that it came from.
type Token struct {
	Term       string
	Start, End int
}

// Tokens yields a text's terms. Words are lower-cased, stripped of accents and
// stemmed as English; C++ and C# keep their signs. Scripts that join their
// words (and Korean, which joins particles) give each character and each pair.
func Tokens(text string) iter.Seq[Token] {
	return tokens(text, func(string) bool { return true })
}

// Matches yields the tokens of text that are among terms. It is quicker than
// Tokens, since it stems only the words that could be: a stem differs from the
// start of its word in its last two letters at most, and never in its first.
func Matches(text string, terms []string) iter.Seq[Token] {
	starts := make([]string, len(terms))
	for i, term := range terms {
		starts[i] = term[:min(len(term), max(1, len(term)-2))]
	}
	mayMatch := func(word string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(word, start) })
	}
	return func(yield func(Token) bool) {
		for token := range tokens(text, mayMatch) {
			if slices.Contains(terms, token.Term) && !yield(token) {
				return
			}
		}
	}
}

// tokens skips the spaced words that are not wanted, as they stand before stemming.
func tokens(text string, wanted func(word string) bool) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		stemmer := snowballstem.NewEnv("")
		previous := Token{End: -1}
		for at := 0; at < len(text); {
			r, size := utf8.DecodeRuneInString(text[at:])
			start := at
			switch {
			case !inWord(r):
				at += size
			case isJoined(r):
				at = skip(text, at+size, isMark)
				single := Token{norm.NFKC.String(text[start:at]), start, at}
				if previous.End == start && !yield(Token{previous.Term + single.Term, previous.Start, at}) || !yield(single) {
					return
				}
				previous = single
			default:
				at = wordEnd(text, at)
				word := fold(text[start:at])
				if !wanted(word) {
					continue
				}
				if term := stem(stemmer, word); term != "" && !yield(Token{term, start, at}) {
					return
				}
			}
		}
	}
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func isJoined(r rune) bool {
	return r >= 0x0E00 && (memory.Unspaced(r) || unicode.Is(unicode.Hangul, r))
}

// isMark includes the half-width voicing marks, which Unicode files as letters.
func isMark(r rune) bool { return r >= 0x300 && (unicode.IsMark(r) || r == 'ﾞ' || r == 'ﾟ') }

func skip(text string, at int, while func(rune) bool) int {
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if !while(r) {
			break
		}
		at += size
	}
	return at
}

// wordEnd finds the end of the word that starts at start.
func wordEnd(text string, start int) int {
	const softHyphen = '\u00AD'
	end := start
	for end < len(text) && 'a' <= text[end]|0x20 && text[end]|0x20 <= 'z' {
		end++
	}
	if end < len(text) && text[end] == ' ' { // as most words end
		return end
	}
	end = skip(text, end, func(r rune) bool { return inWord(r) && !isJoined(r) || isMark(r) || r == softHyphen })
	for _, ending := range [...]string{"++", "#", "'s", "’s", "'t", "’t"} {
		if rest, ok := strings.CutPrefix(text[end:], ending); ok {
			if next, _ := utf8.DecodeRuneInString(rest); !inWord(next) || isJoined(next) || ending == "++" && unicode.IsDigit(next) {
				return end + len(ending)
			}
		}
	}
	return end
}

// plainLetters covers the letters that Unicode does not decompose.
var plainLetters = strings.NewReplacer(
	"ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "ς", "σ", "’", "'", "\u00AD", "")

// Fold returns text in lower case and without accents.
func Fold(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return strings.ToLower(plainLetters.Replace(strings.Map(dropAccent, norm.NFKD.String(text))))
		}
	}
	return strings.ToLower(text)
}

func fold(word string) string {
	if word = Fold(word); len(word) > maxTermBytes {
		return strings.ToValidUTF8(word[:maxTermBytes], "")
	}
	return word
}

// dropAccent removes Latin, Greek, Hebrew and Arabic marks. Those of Indic
// scripts are vowels, and stay.
func dropAccent(r rune) rune {
	if r < 0x900 && unicode.Is(unicode.Mn, r) {
		return -1
	}
	return unicode.ToLower(r)
}

func stem(stemmer *snowballstem.Env, word string) string {
	if len(word) <= 2 {
		return word
	}
	stemmer.SetCurrent(word)
	english.Stem(stemmer)
	return stemmer.Current()
}
