package extract

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"golang.org/x/text/unicode/norm"
)

// pdfLine is one printed line. Lengths are in points, and measured along and
// across the text's own direction, so rotated pages need no special care.
type pdfLine struct {
	text            string
	width, baseline float64
	size            float64 // of the font
}

// glyph is a character with its index in PDFium's text page.
type glyph struct {
	char  rune
	index int
}

// textPage remembers the first error of its calls, which then return zeros.
type textPage struct {
	engine pdfium.Pdfium
	handle references.FPDF_TEXTPAGE
	err    error
}

func readLines(engine pdfium.Pdfium, page requests.Page) ([]pdfLine, error) {
	const wrappingHyphen = 0x02 // PDFium's stand-in for a hyphen and the line break after it

	loaded, err := engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return nil, err
	}
	p := &textPage{engine: engine, handle: loaded.TextPage}
	count, err := engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: p.handle})
	if err != nil {
		return nil, err
	}
	if count.Count > MaxTextBytes {
		return nil, tooLarge("PDF's text", MaxTextBytes)
	}
	var lines []pdfLine
	var glyphs []glyph
	for i := 0; i < count.Count && p.err == nil; i++ {
		char := p.char(i)
		switch last := len(glyphs) - 1; {
		case char == wrappingHyphen:
			lines, glyphs = p.appendLine(lines, append(glyphs, glyph{'-', i})), glyphs[:0]
		case char == '\n' || char == '\r':
			if last >= 0 && p.continuesLeftwards(glyphs[last], i, count.Count) {
				continue
			}
			lines, glyphs = p.appendLine(lines, glyphs), glyphs[:0]
		case unicode.IsSpace(char):
			if last >= 0 && glyphs[last].char != ' ' {
				glyphs = append(glyphs, glyph{' ', i})
			}
		case last >= 0 && utf16.DecodeRune(glyphs[last].char, char) != unicode.ReplacementChar:
			glyphs[last].char = utf16.DecodeRune(glyphs[last].char, char)
		case !unicode.IsControl(char):
			glyphs = append(glyphs, glyph{char, i})
		}
	}
	lines = p.appendLine(lines, glyphs)
	_, err = engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: p.handle})
	return lines, errors.Join(p.err, err)
}

func (p *textPage) appendLine(lines []pdfLine, glyphs []glyph) []pdfLine {
	if n := len(glyphs); n > 0 && glyphs[n-1].char == ' ' {
		glyphs = glyphs[:n-1]
	}
	if len(glyphs) == 0 {
		return lines
	}
	// Three samples give the size, since an end may be a footnote mark or a drop cap.
	middle := len(glyphs) / 2
	if glyphs[middle].char == ' ' {
		middle++
	}
	first, last := p.place(glyphs[0].index), p.place(glyphs[len(glyphs)-1].index)
	samples := []place{first, p.place(glyphs[middle].index), last}
	slices.SortFunc(samples, func(a, b place) int { return cmp.Compare(a.size, b.size) })
	typical := samples[1]
	line := pdfLine{width: math.Abs(last.along-first.along) + typical.size/2, baseline: typical.across, size: typical.size}

	chars := make([]rune, len(glyphs))
	for i, g := range glyphs {
		chars[i] = g.char
	}
	if slices.ContainsFunc(chars, isRightToLeft) {
		placed := p.placeAll(glyphs, typical)
		chars = logicalOrder(placed, line.size)
		line.width = placed[len(placed)-1].right - placed[0].left
	}
	if line.text = strings.TrimSpace(plainLetters(chars)); line.text == "" {
		return lines
	}
	if n := len(lines); n > 0 && sameLine(lines[n-1], line) {
		return append(lines[:n-1], merge(lines[n-1], line))
	}
	return append(lines, line)
}

// sameLine finds where PDFium broke a line at a superscript or a subscript. The
// bound on length keeps merging linear.
func sameLine(before, after pdfLine) bool {
	const longestLine = 1000
	return len(before.text) < longestLine && math.Abs(before.baseline-after.baseline) < 0.7*max(before.size, after.size)
}

func merge(before, after pdfLine) pdfLine {
	merged := before
	if len(after.text) > len(before.text) {
		merged = after
	}
	merged.text, merged.width = before.text+" "+after.text, before.width+after.width
	return merged
}

// plainLetters spells out ligatures and other forms that exist only for printing,
// and drops codes that stand for no character.
func plainLetters(chars []rune) string {
	var text strings.Builder
	for _, r := range chars {
		switch {
		case r >= 0xFB00 && r <= 0xFDFF, r >= 0xFE70 && r <= 0xFEFC, r >= 0x2E80 && r <= 0x2FDF: // the last are Han radicals
			text.WriteString(norm.NFKC.String(string(r)))
		case r == 0xF0B7 || r == 0xF0A7: // bullets in symbol fonts
			text.WriteRune('•')
		case r < 0xD800 || r > 0xF8FF && r < 0xFFFD && r != 0xFEFF || r > 0xFFFF && r <= unicode.MaxRune:
			text.WriteRune(r)
		}
	}
	return norm.NFC.String(text.String())
}

func (p *textPage) char(index int) rune {
	char, err := p.engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: p.handle, Index: index})
	if err != nil {
		p.err = err
		return 0
	}
	return rune(char.Unicode)
}

// continuesLeftwards finds where PDFium broke a right-to-left line in two, which
// must be put in order as one.
func (p *textPage) continuesLeftwards(last glyph, lineBreak, count int) bool {
	next := lineBreak + 1 + btoi(p.char(lineBreak) == '\r')
	if next >= count || !isRightToLeft(last.char) && !unicode.IsMark(last.char) {
		return false
	}
	before, after := p.place(last.index), p.place(next)
	return math.Abs(before.across-after.across) < before.size/2
}

// placeAll measures each glyph along the direction of line.
func (p *textPage) placeAll(glyphs []glyph, line place) []placedGlyph {
	placed := make([]placedGlyph, len(glyphs))
	for i, g := range glyphs {
		origin, originErr := p.engine.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: p.handle, Index: g.index})
		box, boxErr := p.engine.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: p.handle, Index: g.index})
		if originErr != nil || boxErr != nil {
			placed[i].char = g.char
			continue
		}
		from := float64(box.Rect.Left)*line.cos + float64(box.Rect.Bottom)*line.sin
		to := float64(box.Rect.Right)*line.cos + float64(box.Rect.Top)*line.sin
		placed[i] = placedGlyph{g.char, origin.X*line.cos + origin.Y*line.sin, min(from, to), max(from, to)}
	}
	return placed
}

type place struct {
	along, across, size float64
	sin, cos            float64 // of the text's direction
}

// place returns zeros for a character that PDFium cannot place.
func (p *textPage) place(index int) place {
	origin, originErr := p.engine.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: p.handle, Index: index})
	matrix, matrixErr := p.engine.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: p.handle, Index: index})
	font, fontErr := p.engine.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: p.handle, Index: index})
	if originErr != nil || matrixErr != nil || fontErr != nil {
		return place{}
	}
	m := matrix.Matrix
	sin, cos := math.Sincos(math.Atan2(float64(m.B), float64(m.A)))
	return place{
		sin:    sin,
		cos:    cos,
		along:  origin.X*cos + origin.Y*sin,
		across: origin.Y*cos - origin.X*sin,
		size:   math.Abs(font.FontSize) * math.Hypot(float64(m.C), float64(m.D)),
	}
}
