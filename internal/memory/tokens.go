package memory

import "unicode"

// EstimateTokens is the one estimator behind every budget. It is never under a
// quarter of the characters, and counts one token for each character of a script
// written without spaces. The estimate of a joined text is at most the sum of
// its parts' estimates.
func EstimateTokens(text string) int {
	quarters := 0
	for _, r := range text {
		quarters += TokenQuarters(r)
	}
	return (quarters + 3) / 4
}

// TokenQuarters is one character's share of EstimateTokens, in quarter tokens.
func TokenQuarters(r rune) int {
	if r >= 0x0E00 && (r > 0xFFFF || Unspaced(r) || unicode.Is(unicode.Hangul, r)) {
		return 4
	}
	return 1
}

// Unspaced reports whether r belongs to a script that does not separate words.
func Unspaced(r rune) bool {
	const longVowelMark = 'ー' // filed under no script
	return r >= 0x0E00 && (r == longVowelMark || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan))
}
