package embed

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"
)

// fold appends what BERT's normalizer makes of r.
func fold(out []rune, r rune) []rune {
	switch {
	case r > ' ' && r < unicode.MaxASCII:
		return append(out, unicode.ToLower(r))
	case r == ' ' || r == '\t' || r == '\n' || r == '\r':
		return append(out, ' ')
	case r == utf8.RuneError || isControl(r):
		return out
	case unicode.IsSpace(r):
		return append(out, ' ')
	}
	ideograph := isIdeograph(r)
	if ideograph {
		out = append(out, ' ')
	}
	for _, part := range norm.NFD.String(string(r)) {
		if !isAccent(part) {
			out = append(out, unicode.ToLower(part))
		}
	}
	if ideograph {
		out = append(out, ' ')
	}
	return out
}

// The reference classifies characters by Unicode 8, so to it later ones are
// letters. The cases below are those whose category has changed since.
var unicode8 = rangetable.Assigned("8.0.0")

func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co) && unicode.Is(unicode8, r)
}

func isAccent(r rune) bool {
	switch r {
	case 0x1734, 0x1171E:
		return true
	case 0x1885, 0x1886, 0xA9BD, 0x111C9:
		return false
	}
	return unicode.Is(unicode.Mn, r) && unicode.Is(unicode8, r)
}

// isPunctuation includes ASCII's symbols, such as $ and +.
func isPunctuation(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsPunct(r) || unicode.IsSymbol(r)
	}
	return r == 0x166D || r == 0x111C9 || unicode.IsPunct(r) && unicode.Is(unicode8, r)
}

// isIdeograph has the reference's ranges, which are not quite Unicode's.
func isIdeograph(r rune) bool {
	return r >= 0x3400 && r <= 0x4DBF || r >= 0x4E00 && r <= 0x9FFF || r >= 0xF900 && r <= 0xFAFF ||
		r >= 0x20000 && r <= 0x2A6DF || r >= 0x2A700 && r <= 0x2B81F || r >= 0x2B920 && r <= 0x2CEAF ||
		r >= 0x2F800 && r <= 0x2FA1F
}
