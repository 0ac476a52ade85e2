package chunk

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// countPieces behaves like WordPiece: additive over words, a token for each wide
// character, and one token for a run too long to look up.
func countPieces(text string) (tokens int) {
	for word := range strings.FieldsSeq(text) {
		narrow := 0
		for _, r := range word {
			if r >= 0x3000 {
				tokens++
			} else {
				narrow++
			}
		}
		if narrow > 100 {
			narrow = 1
		}
		tokens += (narrow + 5) / 6
	}
	return tokens
}

func prose(seed uint64, paragraphs int) []string {
	random := rand.New(rand.NewPCG(seed, 0))
	words := strings.Fields("the a mill tide river stone wheel turns slowly under over flour miller creek winter oak rebuilt and of")
	out := make([]string, paragraphs)
	for i := range out {
		var sentences []string
		for range 1 + random.IntN(7) {
			sentence := "Then"
			for range 5 + random.IntN(20) {
				sentence += " " + words[random.IntN(len(words))]
			}
			sentences = append(sentences, sentence+".")
		}
		out[i] = strings.Join(sentences, " ")
	}
	return out
}

func texts(text string, spans []Span) []string {
	out := make([]string, len(spans))
	for i, span := range spans {
		out[i] = text[span.Start:span.End]
	}
	return out
}

func checkContract(t interface{ Fatalf(string, ...any) }, text string, pageStarts []int, maxTokens int) []Span {
	spans := Split(text, pageStarts, countPieces, maxTokens)
	end := 0
	for _, span := range spans {
		if span.Start < end || span.End <= span.Start || strings.TrimSpace(text[end:span.Start]) != "" {
			t.Fatalf("%+v does not follow offset %d", span, end)
		}
		end = span.End
		chunk := text[span.Start:span.End]
		if chunk != strings.TrimSpace(chunk) || utf8.ValidString(text) && !utf8.ValidString(chunk) {
			t.Fatalf("ragged chunk %q", chunk)
		}
		if countPieces(chunk) > maxTokens || len(chunk) > MaxBytes {
			t.Fatalf("chunk of %d tokens and %d bytes", countPieces(chunk), len(chunk))
		}
		first, _ := slices.BinarySearch(pageStarts, span.Start+1)
		last, _ := slices.BinarySearch(pageStarts, span.End)
		if span.Page != first || span.Page != last {
			t.Fatalf("%+v lies on pages %d to %d", span, first, last)
		}
	}
	if strings.TrimSpace(text[end:]) != "" {
		t.Fatalf("text after offset %d is lost", end)
	}
	return spans
}

func TestSplitKeepsItsContract(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	pieces := rapid.SampledFrom([]string{
		" ", "\n", "\n\n", "\r\n", "\u3000", "word", "An end. ", "a, ", "\n# Title\n", "\n```\n", "\n---\n", "\n- item", "京都の紅葉", "。」", "e\u0301", "👩‍🚀",
		strings.Repeat("x", 90), strings.Repeat("ก", 700), strings.Repeat(" ", 1700), prose(1, 1)[0],
	})
	rapid.Check(t, func(t *rapid.T) {
		var text string
		var pageStarts []int
		for _, page := range rapid.SliceOfN(rapid.SliceOfN(pieces, 0, 60), 1, 4).Draw(t, "pages") {
			pageStarts = append(pageStarts, len(text))
			text += strings.Join(page, "")
		}
		if rapid.Bool().Draw(t, "unpaged") {
			pageStarts = nil
		}
		checkContract(t, text, pageStarts, rapid.IntRange(1, 300).Draw(t, "maxTokens"))
	})
}

func FuzzSplit(f *testing.F) {
	f.Add("# A\n\nOne. Two, 京都。」x\n```\n# c\n```\nB\n===\n1. d | e\xff", uint8(3))
	f.Fuzz(func(t *testing.T, text string, maxTokens uint8) { checkContract(t, text, nil, int(maxTokens)+1) })
}

func TestSplitFollowsHeadings(t *testing.T) {
	body := strings.Repeat("The wheel turns. ", 5) + "It stops."
	sections := []string{
		"# Mill\n\n## Wheel ##\n\n" + body,
		"## Code\n\n```\n# not a heading\nturn()\n```\n\n" + body,
		"Pond\n----\n" + body,
	}
	text := strings.Join(sections, "\n\n")
	spans := checkContract(t, text, nil, 60)
	if got := texts(text, spans); !slices.Equal(got, sections) {
		t.Fatalf("got %q", got)
	}
	for i, want := range []string{"Wheel", "Code", "Pond"} {
		if spans[i].Heading != want {
			t.Errorf("chunk %d is under %q, want %q", i, spans[i].Heading, want)
		}
	}
}

func TestHeadingCarriesOverPages(t *testing.T) {
	spans := checkContract(t, "# Mill\nOne.Two.", []int{0, 11, 11}, 60)
	if want := []Span{{0, 11, 1, "Mill"}, {11, 15, 3, "Mill"}}; !slices.Equal(spans, want) {
		t.Errorf("got %+v", spans)
	}
}

func TestSplitIsBalancedAndEndsAtSentences(t *testing.T) {
	const maxTokens = 128
	paragraphs := prose(2, 1500) // longer than one window
	sectioned := slices.Clone(paragraphs)
	for i := 0; i < len(sectioned); i += 3 {
		sectioned[i] = fmt.Sprintf("## Part %d.\n\n%s", i, sectioned[i])
	}
	for name, text := range map[string]string{
		"sections":     strings.Join(sectioned, "\n\n"),
		"one line":     strings.Join(paragraphs, " "),
		"hard-wrapped": strings.ReplaceAll(strings.Join(paragraphs, " "), " oak ", "\noak "),
		"titles":       strings.Repeat("We met Dr. Okafor and J. Smith at approx. nine by the mill. ", 200),
		"Japanese":     numbered("京都の紅葉は、%d日が見頃です。", 500),
	} {
		chunks := texts(text, checkContract(t, text, nil, maxTokens))
		for _, chunk := range chunks {
			lastLine := chunk[strings.LastIndex(chunk, "\n")+1:]
			whole := strings.HasSuffix(chunk, "。") || strings.HasSuffix(chunk, ".") && !strings.HasPrefix(lastLine, "#")
			if name == "titles" {
				whole = strings.HasSuffix(chunk, "mill.")
			}
			if !whole || countPieces(chunk) < maxTokens/6 {
				t.Fatalf("%s: chunk %q", name, chunk)
			}
		}
		if mean := countPieces(text) / len(chunks); mean < maxTokens/2 {
			t.Errorf("%s: chunks average %d tokens", name, mean)
		}
	}
}

func numbered(format string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

func TestAnEditMovesFewChunks(t *testing.T) {
	paragraphs := prose(3, 150)
	flat := strings.ReplaceAll(strings.Join(paragraphs, " "), ".", "")
	random := rand.New(rand.NewPCG(4, 0))
	for name, text := range map[string]string{
		"paragraphs": strings.Join(paragraphs, "\n\n"),
		"sentences":  strings.Join(paragraphs, " "),
		"words":      flat,
		"unbroken":   strings.ReplaceAll(flat, " ", ""),
	} {
		before := texts(text, Split(text, nil, countPieces, 128))
		const edits = 20
		changed := 0
		for i := range edits {
			at := random.IntN(len(text)-300) * min(i, 1) // the first is at the very start
			edited := text[:at] + prose(uint64(i), 1)[0] + text[at+random.IntN(300):]
			for _, chunk := range texts(edited, Split(edited, nil, countPieces, 128)) {
				if !slices.Contains(before, chunk) {
					changed++
				}
			}
		}
		t.Logf("%s: an edit changes %.1f of %d chunks", name, float64(changed)/edits, len(before))
		if changed > 5*edits {
			t.Errorf("%s: too many chunks changed", name)
		}
	}
}

func TestSplitCountsTextOnce(t *testing.T) {
	for _, text := range []string{strings.Join(prose(5, 200), "\n\n"), numbered("京都の紅葉は、%d日が見頃です。", 500)} {
		counted := 0
		Split(text, nil, func(s string) int { counted += len(s); return countPieces(s) }, 128)
		if counted > len(text) {
			t.Errorf("counted %d bytes of %d", counted, len(text))
		}
	}
}

func BenchmarkSplit(b *testing.B) {
	const size = 4 << 20
	for name, unit := range map[string]string{
		"prose": strings.Join(prose(6, 500), "\n\n"), "unbroken": "x", "letters": "a ", "lines": "a\n", "headings": "# a\n", "Japanese": "京都の紅葉は見頃です。",
	} {
		text := strings.Repeat(unit, size/len(unit))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Split(text, nil, countPieces, 254)
			}
		})
	}
}
