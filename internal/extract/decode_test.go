package extract

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"backstory/internal/memory"
)

func TestDecodeTellsEncodings(t *testing.T) {
	unicodes := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	}
	for text, legacy := range map[string][]encoding.Encoding{
		"I avoid dairy.\r\n": nil,
		"Tea 🍵 at four":      nil,
		"café":               {charmap.Windows1252},
		"“Déjà vu” costs €5 — naïve, à côté.":                         {charmap.Windows1252},
		"A informação e as ações estão à mão. Größe, süß.":            {charmap.Windows1252},
		"Я живу в небольшом городе и не ем молочные продукты.":        {charmap.Windows1251, charmap.KOI8R, charmap.CodePage866},
		"Μένω σε μια μικρή πόλη και δεν τρώω γαλακτοκομικά προϊόντα.": {charmap.Windows1253},
		"אני גר בעיר קטנה ולא אוכל מוצרי חלב בכלל.":                   {charmap.Windows1255},
		"أسكن في مدينة صغيرة ولا أتناول منتجات الألبان.":              {charmap.Windows1256},
		"ฉันอาศัยอยู่ในเมืองเล็กและไม่กินอาหารที่ทำจากนม":             {charmap.Windows874},
		"京都の紅葉は十一月が見頃です。朝早くに行くのがおすすめです。":                              {japanese.ShiftJIS, japanese.EUCJP, japanese.ISO2022JP},
		"我住在一个小城市，平时不吃奶制品，周末喜欢和朋友去爬山。":                                {simplifiedchinese.GBK},
		"我住在一個小城市，平時不吃奶製品，週末喜歡和朋友去爬山。":                                {traditionalchinese.Big5},
		"저는 작은 도시에 살고 있으며 유제품을 먹지 않습니다.":                              {korean.EUCKR},
		`<meta charset="iso-8859-2"><p>Zażółć gęślą jaźń`:             {charmap.ISO8859_2},
		`<?xml version="1.0" encoding='koi8-r'?><p>Щи`:                {charmap.KOI8R},
		`<META content="text/html; charset=Shift_JIS">紅葉`:             {japanese.ShiftJIS},
	} {
		for _, enc := range append(legacy, unicodes...) {
			data, err := enc.NewEncoder().Bytes([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := Decode(data); err != nil || got != text {
				t.Errorf("%v: got %q, %v; want %q", enc, got, err, text)
			}
		}
	}
}

func TestDecodeForgivesSmallFaults(t *testing.T) {
	padded := "A log that was cut off by a crash." + strings.Repeat("\x00", 400)
	for data, want := range map[string]string{
		"":                          "",
		"京都の紅葉\xe3\x81":             "京都の紅葉\uFFFD",
		"One stray\x00 byte in it.": "One stray\x00 byte in it.",
		"\x1b[31mred\x1b[0m":        "\x1b[31mred\x1b[0m",
		padded:                      padded,
	} {
		if got, err := Decode([]byte(data)); err != nil || got != want {
			t.Errorf("%q: got %q, %v", data, got, err)
		}
	}
}

func TestDecodeRefusesBinary(t *testing.T) {
	files := [][]byte{make([]byte, 100), {0, 1, 2, 3, 4, 5}, []byte("PK\x03\x04word/document.xml"), []byte(`{\rtf1 words}`), []byte(fixture(t, "right-to-left.pdf"))[2000:9000]}
	random := rand.NewChaCha8([32]byte{})
	for range 200 {
		noise := make([]byte, 1024)
		_, _ = random.Read(noise)
		files = append(files, noise)
	}
	for _, data := range files {
		if _, err := Decode(data); !errors.Is(err, memory.ErrUnsupported) {
			t.Errorf("%.12q: got %v, want ErrUnsupported", data, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"\xFF\xFEa\x00", "a\x00b\x00c\x00", "<meta charset=gbk>\xbe\xa9", "\xcf\xf0\xe8\xe2\xe5\xf2", "\x1b$B5~ET"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := Decode(data); !utf8.ValidString(text) || err != nil && !errors.Is(err, memory.ErrUnsupported) {
			t.Fatalf("got %q, %v", text, err)
		}
	})
}
