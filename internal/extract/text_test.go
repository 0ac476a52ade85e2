package extract

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"backstory/internal/memory"
)

func TestTextChangesOnlyControls(t *testing.T) {
	doc, err := Text("\uFEFF  a <b>\t*c*\x00\x07\r\n\r\n\rd  \n")
	if want := "  a <b>\t*c*\n\n\nd  \n"; err != nil || doc.Text != want || doc.Method != MethodText {
		t.Errorf("got %+v, %v; want %q", doc, err, want)
	}
}

func TestTextFindsTheTitle(t *testing.T) {
	for text, want := range map[string]string{
		"---\ntitle: \"Bees: a \\\"guide\\\"\"\n---\n# Other": `Bees: a "guide"`,
		"---\ntitle: >-\n  Two\n  lines\ntags: x\n---\nBody":  "Two lines",
		"+++\ntitle = 'Bees'\n+++\nBody":                      "Bees",
		"---\n# note\ndate: 2026\n---\n## Bees ##":            "Bees",
		"```\n# comment\n```\n# C#":                           "C#",
		"Bees\n====\nBody":                                    "Bees",
		"#hashtag and no heading":                             "",
	} {
		if doc, err := Text(text); err != nil || doc.Title != want {
			t.Errorf("%q: got %q, %v; want %q", text, doc.Title, err, want)
		}
	}
}

func TestFileGoesByContent(t *testing.T) {
	for _, c := range []struct{ name, data, title, text string }{
		{"page.txt", "<!DOCTYPE html><title>Caf\xe9</title><p>Open <b>now</b>", "Café", "Open now"},
		{"part.HTML", "Open <b>now</b>", "part", "Open now"},
		{"notes/readme.md", "<p align=center>Logo</p>\n\n# Bees", "Bees", "<p align=center>Logo</p>\n\n# Bees"},
		{"formats.txt", "A PDF starts with %PDF-1.7.", "formats", "A PDF starts with %PDF-1.7."},
		{"misnamed.pdf", "Just words.", "misnamed", "Just words."},
	} {
		if doc, err := File(t.Context(), c.name, []byte(c.data)); err != nil || doc.Title != c.title || doc.Text != c.text || doc.PageStarts != nil {
			t.Errorf("%s: got %+v, %v", c.name, doc, err)
		}
	}
}

func TestFileRefusals(t *testing.T) {
	for data, kind := range map[string]error{
		"":                                  memory.ErrNoText,
		"\xEF\xBB\xBF \r\n":                 memory.ErrNoText,
		"\x89PNG\r\n":                       memory.ErrUnsupported,
		strings.Repeat("a", MaxTextBytes+1): memory.ErrTooLarge,
	} {
		if _, err := File(t.Context(), "a.txt", []byte(data)); !errors.Is(err, kind) {
			t.Errorf("%.12q: got %v, want %v", data, err, kind)
		}
	}
}

func TestSummarizePicksCentralProse(t *testing.T) {
	const opening = "Dr. Okafor has restored the tide mill at the creek."
	const central = "The tide fills the mill pond, and the pond drives the mill wheel."
	text := "# The tide mill\n\nBy A. Writer\n\n```\nA comment in code that looks just like a sentence.\n```\n\n" +
		"Dr. Okafor has **restored** the [tide mill](https://a.test/m) at\nthe creek. " +
		"Parking nearby is awkward during school holidays. Somebody brought sandwiches along for everyone. " +
		"Umbrellas proved quite unnecessary that afternoon. Several dogs barked loudly throughout proceedings. " + central
	description, summary := Summarize("The tide mill", text)
	if !strings.HasPrefix(description, opening) {
		t.Errorf("description %q", description)
	}
	if !strings.HasPrefix(summary, opening) || !strings.HasSuffix(summary, central) || strings.Contains(summary, "code") || strings.Contains(summary, "dogs") {
		t.Errorf("summary %q", summary)
	}
}

func TestSummarizeAnyScript(t *testing.T) {
	for text, want := range map[string]string{
		"京都の紅葉は十一月が見頃です。朝早くに行くのがおすすめです。":     "京都の紅葉は十一月が見頃です。朝早くに行くのがおすすめです。",
		"ฉันอาศัยอยู่ในเมืองเล็กและไม่กินนม": "ฉันอาศัยอยู่ในเมืองเล็กและไม่กินนม",
		"## Milk\n\neggs": "Milk eggs",
		"":                "",
	} {
		if description, summary := Summarize("", text); description != want || summary != want {
			t.Errorf("%q: got %q and %q", text, description, summary)
		}
	}
}

func FuzzTextAndSummary(f *testing.F) {
	f.Add("---\ntitle: 'a'\n---\n# B\n\n- [c](d) ![e](f). G h! 京都。\n```\n")
	f.Add(strings.Repeat("京", 500))
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := Text(text)
		if err != nil {
			return
		}
		if again, err := Text(doc.Text); err == nil && again.Text != strings.TrimPrefix(doc.Text, "\uFEFF") {
			t.Fatalf("%q became %q", doc.Text, again.Text)
		}
		description, summary := Summarize(doc.Title, doc.Text)
		if !utf8.ValidString(doc.Title+description+summary) ||
			memory.EstimateTokens(description) > descriptionTokens || memory.EstimateTokens(summary) > summaryTokens {
			t.Fatalf("got %q and %q", description, summary)
		}
	})
}
