package extract

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"backstory/internal/memory"
)

// layout holds what the whole document says about how to read any one page.
type layout struct {
	bodySize float64
	leading  float64         // the usual distance between lines, in font sizes
	words    map[string]bool // in lower case, to tell "well-known" from "docu-ment"
}

// layOut joins printed lines into paragraphs. Short paragraphs in large type
// become headings, and the largest on the first page is the title.
func layOut(pages [][]pdfLine) Document {
	l := measureLayout(pages)
	doc := Document{Method: MethodPDF, PageStarts: make([]int, len(pages))}
	var text strings.Builder
	titleSize := 0.0
	for number, lines := range pages {
		if text.Len() > 0 && len(lines) > 0 {
			text.WriteString("\n\n")
		}
		doc.PageStarts[number] = text.Len()
		for len(lines) > 0 {
			n := l.paragraphLength(lines)
			paragraph, size := l.join(lines[:n]), lines[0].size
			if l.isHeading(paragraph, size) {
				paragraph = strings.ReplaceAll(paragraph, "\n", " ")
				if number == 0 && size > titleSize {
					doc.Title, titleSize = paragraph, size
				}
				text.WriteString("## ")
			}
			text.WriteString(paragraph)
			if lines = lines[n:]; len(lines) > 0 {
				text.WriteString("\n\n")
			}
		}
	}
	// These head a first page without naming the document, which the file's name does better.
	if memory.ContainsFold([]string{"Contents", "Table of Contents", "Abstract", "Introduction"}, doc.Title) {
		doc.Title = ""
	}
	doc.Text = text.String()
	return doc
}

func measureLayout(pages [][]pdfLine) layout {
	l := layout{leading: 1.2, words: map[string]bool{}}
	bytesBySize := map[float64]int{}
	var steps []float64
	for _, lines := range pages {
		for i, line := range lines {
			size := math.Round(line.size*2) / 2
			if bytesBySize[size] += len(line.text); bytesBySize[size] > bytesBySize[l.bodySize] {
				l.bodySize = size
			}
			if i > 0 {
				if step := (lines[i-1].baseline - line.baseline) / line.size; step > 0.9 && step < 2.5 {
					steps = append(steps, step)
				}
			}
			for word := range strings.FieldsFuncSeq(strings.ToLower(line.text), outsideWord) {
				l.words[word] = true
			}
		}
	}
	if len(steps) > 2 {
		slices.Sort(steps)
		l.leading = steps[len(steps)/4]
	}
	return l
}

func outsideWord(r rune) bool { return r != '-' && !unicode.IsLetter(r) }

// paragraphLength counts the lines before the first wide gap or change of size.
// Moving up, as to a new column, ends a paragraph only if a sentence has ended.
func (l layout) paragraphLength(lines []pdfLine) int {
	for i := 1; i < len(lines); i++ {
		above, line := lines[i-1], lines[i]
		size := max(above.size, line.size)
		step := above.baseline - line.baseline
		if math.Abs(above.size-line.size) > size*0.12 || step > size*l.leading*1.25 ||
			step < 0 && (endsSentence(above.text) || !startsLower(line.text)) {
			return i
		}
	}
	return len(lines)
}

// join undoes wrapping. A line that stopped short, as in a list, a table or an
// address, keeps its break.
func (l layout) join(lines []pdfLine) string {
	var text []byte
	for i, line := range lines {
		if i > 0 {
			above := lines[i-1]
			last, size := utf8.DecodeLastRuneInString(above.text)
			first, _ := utf8.DecodeRuneInString(line.text)
			switch stem := above.text[:len(above.text)-size]; {
			case strings.ContainsRune("-‐\u00AD", last) && stem != "" && !strings.HasSuffix(stem, " "):
				if l.splitsOneWord(stem, line.text) {
					text = text[:len(text)-size]
				}
			case listMarker(line.text) != "" || (stopsShort(lines, i-1) || isSpread(above)) && !startsLower(line.text):
				text = append(text, '\n')
			case !memory.Unspaced(first) || !memory.Unspaced(last) && !strings.ContainsRune("。、，", last):
				text = append(text, ' ')
			}
		}
		text = append(text, line.text...)
	}
	return strings.ReplaceAll(string(text), "\u00AD", "")
}

// stopsShort compares a line with its neighbours, and with the narrowest column
// that prose is set in.
func stopsShort(lines []pdfLine, i int) bool {
	const narrowestColumn = 10 // font sizes
	full := narrowestColumn * lines[i].size
	for _, near := range lines[max(i-2, 0):min(i+3, len(lines))] {
		full = max(full, near.width)
	}
	return lines[i].width < full*0.8
}

// isSpread reports a line much wider than its characters, such as a table's row.
func isSpread(line pdfLine) bool {
	widest := 0.0 // in font sizes
	for _, r := range line.text {
		widest += 0.7
		if r >= 0x2E80 { // East Asian characters are square
			widest += 0.6
		}
	}
	return line.width > widest*line.size
}

// splitsOneWord reports whether the hyphen between two lines is the printer's.
func (l layout) splitsOneWord(before, after string) bool {
	head := strings.ToLower(before[len(strings.TrimRightFunc(before, unicode.IsLetter)):])
	tail := strings.ToLower(after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))])
	if head == "" || tail == "" {
		return false
	}
	return l.words[head+tail] || startsLower(after) && !l.words[head+"-"+tail]
}

func (l layout) isHeading(paragraph string, size float64) bool {
	const longest, fewestLetters = 200, 3
	letters := 0
	for _, r := range paragraph {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	return size >= l.bodySize*1.15 && len(paragraph) <= longest && letters >= fewestLetters && !strings.HasSuffix(paragraph, ".")
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}
