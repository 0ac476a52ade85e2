package extract

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	utf16 "golang.org/x/text/encoding/unicode"
)

// The commonest characters of each script. The right encoding yields many of
// them and a wrong one few, which tells them apart within a sentence or so.
const (
	commonCyrillic = "оеаинтсрвлкі"
	commonGreek    = "αοιετσνηυρπκάέίό"
	commonHebrew   = "יוהלארתבמש"
	commonArabic   = "اليمونرتبة"
	commonThai     = "านรอกเงม่้ัย"
	commonJapanese = "のにはをたがでてとしれさあいうかきくこすっなまもらりるんーンスルトイ、。"
	commonKorean   = "이다는의에을를하가고지한로은서기사도있니리자어대수시인나그아해요습입"
	commonChinese  = "的一是不了在人有我他中大上到和地也子以要就出可你生能年作天好文，。、" +
		"这个们来为国说时会对发这個們來為國說時會對發這"
)

var legacyEncodings = []struct {
	encoding encoding.Encoding
	common   string
	usual    float64 // the share of non-ASCII characters that are common, in real text
}{
	{charmap.Windows1251, commonCyrillic, 0.7},
	{charmap.KOI8R, commonCyrillic, 0.7},
	{charmap.CodePage866, commonCyrillic, 0.7},
	{charmap.Windows1253, commonGreek, 0.8},
	{charmap.Windows1255, commonHebrew, 0.75},
	{charmap.Windows1256, commonArabic, 0.7},
	{charmap.Windows874, commonThai, 0.6},
	{japanese.ShiftJIS, commonJapanese, 0.45},
	{japanese.EUCJP, commonJapanese, 0.45},
	{korean.EUCKR, commonKorean, 0.45},
	{simplifiedchinese.GB18030, commonChinese, 0.3},
	{traditionalchinese.Big5, commonChinese, 0.3},
}

// guessLegacy picks an encoding for data that is not Unicode and declares none.
func guessLegacy(data []byte) encoding.Encoding {
	first := max(slices.IndexFunc(data, func(b byte) bool { return b >= utf8.RuneSelf }), 0)
	sample := data[first:min(len(data), first+sampleBytes)]

	// Latin scripts have an accent here and there; others are non-ASCII in runs.
	high, runs := 0, 0
	for i, b := range sample {
		if b >= utf8.RuneSelf {
			high++
			if i == 0 || sample[i-1] < utf8.RuneSelf {
				runs++
			}
		}
	}
	var best encoding.Encoding = charmap.Windows1252
	if high < 4 || high*2 < runs*3 {
		return best
	}
	bestFit := 0.55
	for _, candidate := range legacyEncodings {
		if fit := commonShare(candidate.encoding, sample, candidate.common) / candidate.usual; fit > bestFit {
			best, bestFit = candidate.encoding, fit
		}
	}
	return best
}

// commonShare decodes sample and returns the share of its non-ASCII characters
// that are common, less a penalty for those that could not be decoded and for
// those that touch a Latin letter in an alphabet that never does.
func commonShare(enc encoding.Encoding, sample []byte, common string) float64 {
	decoded, err := enc.NewDecoder().Bytes(sample)
	if err != nil {
		return 0
	}
	total, score, previous := 0, 0, ' '
	for _, r := range string(decoded) {
		switch {
		case r < utf8.RuneSelf:
			if unicode.IsLetter(r) && previous >= utf8.RuneSelf && previous < 0x1000 {
				score--
			}
		case r == utf8.RuneError:
			total, score = total+1, score-2
		case strings.ContainsRune(common, r):
			total, score = total+1, score+1
		default:
			total++
		}
		previous = r
	}
	return float64(score) / float64(max(total, 1))
}

// unmarkedUTF16 recognises UTF-16 without a byte-order mark. In an alphabet every
// other byte is nearly constant; East Asian text shows by its common characters.
func unmarkedUTF16(head string) encoding.Encoding {
	pairs := len(head) / 2
	if pairs < 2 {
		return nil
	}
	var low [2]int // bytes that could be the upper half of a letter, at even and odd offsets
	for i := range 2 * pairs {
		if head[i] <= 0x06 || head[i] == 0x0E {
			low[i%2]++
		}
	}
	if low[0]+low[1] == 0 && utf8.ValidString(head) {
		return nil
	}
	for upper, order := range []utf16.Endianness{utf16.BigEndian, utf16.LittleEndian} {
		enc := utf16.UTF16(order, utf16.IgnoreBOM)
		if low[upper]*2 > pairs && low[1-upper]*4 < low[upper] ||
			pairs >= 8 && commonShare(enc, []byte(head[:2*pairs]), commonJapanese+commonKorean+commonChinese) > 0.2 {
			return enc
		}
	}
	return nil
}
