package importer

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"backstory/internal/memory"
)

func encodedAs(e encoding.Encoding) func(string) string {
	return func(text string) string {
		encoded, _ := e.NewEncoder().String(text)
		return encoded
	}
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func upperCase(pattern string) func(string) string {
	return func(text string) string {
		return regexp.MustCompile(pattern).ReplaceAllStringFunc(text, strings.ToUpper)
	}
}

func below(title string) func(string) string { return func(text string) string { return title + text } }

func TestFilesAsPeopleSaveThem(t *testing.T) {
	semicolons := func(text string) string {
		return replacing("Nutrition; Health", `"Nutrition; Health"`, `"I live in Porto, Portugal"`, "I live in Porto, Portugal", ",", ";")(text)
	}
	for _, form := range []struct {
		name, extensions string
		change           func(string) string
	}{
		{"UTF-16", "", encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))},
		{"UTF-16 big-endian", "", encodedAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM))},
		{"UTF-16 without a mark", "", encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM))},
		{"Windows-1252", "", encodedAs(charmap.Windows1252)},
		{"BOM", "", below("\uFEFF")},
		{"CRLF", "", replacing("\n", "\r\n")},
		{"CR", "", replacing("\n", "\r")},
		{"no last line end", "", strings.TrimSpace},
		{"leading lines", "", below("\n \n")},
		{"empty rows", "", replacing(">\n", ">\n\n", "\n-", "\n\n-", "\n[", "\n\n[", "\nI", "\n\nI", "\n{", "\n\n{")},
		{"a code fence", ".csv .json .jsonl", func(text string) string { return "```text\n" + text + "```\n" }},
		{"no-break spaces", ".txt", replacing(" ", "\u00A0")},
		{"colour codes", ".txt .md", replacing("User", "\x1B[32mUser\x1B[0m", "\n-", "\n\x1B[1m-")},
		{"a spreadsheet's day numbers", ".csv", replacing("2025-11-23", "45984")},
		{"rows of empty cells", ".csv", replacing("\n", "\n,,,\n")},
		{"semicolons", ".csv", semicolons},
		{"a sep line", ".csv", func(text string) string { return "sep=;\n" + semicolons(text) }},
		{"tabs", ".csv", replacing(", ", ", ", ",", "\t")},
		{"a title", ".csv", below("Memories\nExported in June, by hand,,\n,,,\n")},
		{"a title", ".txt .md", below("# About me\n\n")},
		{"a plain title", ".txt .md", below("About me\n")},
		{"upper-case headers and states", ".csv .md", upperCase(`value,.*|hidden|favorited|deleted|(?m)^(?:Identity|id:|created_at:|categories:)|unknown`)},
		{"upper-case fields", ".json .jsonl", upperCase(`"[a-z]+(?:_[a-z]+)+": |"(?:content|title|state|memory|mapping)": |"hidden"|"deleted"`)},
		{"lower-case tags", ".html", replacing("DOCTYPE NETSCAPE-Bookmark", "doctype netscape-bookmark", "HREF", "href", "<DL>", "<dl>", "<A ", "<a ")},
	} {
		for name, want := range expected {
			if form.extensions != "" && !memory.ContainsFold(strings.Fields(form.extensions), filepath.Ext(name)) {
				continue
			}
			got, err := readFile(t, File{Name: name}, []byte(form.change(fixture(t, name))))
			if err != nil || got.String() != want.read || got.Failed != want.failed {
				t.Errorf("%s with %s: %v %v\n%s", name, form.name, err, got.Reasons, got)
			}
		}
	}
}

func TestLongJSONIsStreamedInUTF16(t *testing.T) {
	long := strings.Replace(fixture(t, "claude.json"), "[", "["+strings.Repeat(" ", headBytes), 1)
	if got := mustRead(t, "a", encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))(long)); got.String() != expected["claude.json"].read {
		t.Errorf("got %s", got)
	}
}

const prose = "A heat pump moves warmth from outside air into a house, and does so with far less\n" +
	"electricity than a heater would need. Its fan is the main source of noise.\n\nPlace it away from bedrooms. Put it on rubber feet.\n"

func TestListsAreToldFromProse(t *testing.T) {
	for text, want := range map[string]string{
		"I avoid dairy":                                       "I avoid dairy",
		"Likes tea\nHas two cats\n":                           "Likes tea\nHas two cats",
		"1. Tea\n2) Jam\n• Rye\n* [x] Figs":                   "Tea\nJam\nRye\nFigs",
		"User runs. They race in May.\n\nUser is 40.\n":       "User runs. They race in May.\nUser is 40.",
		"## Food\n- **Diet:** vegan\n## Work\n- I teach\n":    "Diet: vegan | Food\nI teach | Work",
		"Here:\n```text\nLikes tea\nHas two cats\n```\nDone.": "Likes tea\nHas two cats",
		"私は京都に住んでいます\n猫を飼っています\n":                             "私は京都に住んでいます\n猫を飼っています",
		"-5 degrees is too cold\n3.5 hours is my best\n":      "-5 degrees is too cold\n3.5 hours is my best",
		"Notes\n- I row\n- I swim\n":                          "I row\nI swim",
		"- I row\n- I swim\n\nPlease consider the following personal information about me:\n\n@health I avoid dairy": "I row\nI swim",

		"# Settings\n\nThese are all optional.\n\n| Value | Type |\n|---|---|\n| 3 | number |\n| on | switch |\n": "",
		"A record has an id, value, state, and so on.\n\n" + prose:                                                "",
		"# Traps\n\n" + strings.Repeat("- "+strings.ReplaceAll(prose, "\n", " ")+"\n", 3):                         "",
		prose:                             "",
		"The quokka lives on one island.": "",
		"# Quokkas\n\nThey live on one island.\n\nThey eat leaves.\n":        "",
		"# Tool\n\nBuild it:\n\n```\nmake build\nmake test\n```\n":           "",
		"# Pumps\n\n" + prose + "\n- Quiet\n- Cheap\n- Small\n- Efficient\n": "",
		"<!doctype html><ul>\n<li>Tea\n<li>Jam\n</ul>":                       "",
	} {
		got := mustRead(t, "notes.md", text)
		if isSource := len(got.saved) == 1; strings.Join(got.facts(), "\n") != want || isSource != (want == "") {
			t.Errorf("%q gave\n%s", text, got)
		}
	}
}

func TestTheCallerMayChooseHowTextIsRead(t *testing.T) {
	const list = "- I row\n- I swim\n"
	for _, c := range []struct {
		file  File
		text  string
		want  memory.ReadAs
		facts int
	}{
		{File{As: memory.AsSource}, list, memory.AsSource, 0},
		{File{As: memory.AsSource, Name: "a.json"}, `{"any": 1}`, memory.AsSource, 0},
		{File{InFolder: true}, list, memory.AsSource, 0},
		{File{InFolder: true, As: memory.AsGems}, list, memory.AsGems, 2},
		{File{As: memory.AsGems}, prose, memory.AsGems, 2},
		{File{Pasted: true}, "Sure, here:\n```csv\nvalue,tags\nI row,Sport\n```\nAnything else?", memory.AsGems, 1},
		{File{Pasted: true}, "| Fact | Category |\n|---|:--|\n| I row | Sport |\n", memory.AsGems, 1},
		{File{Pasted: true}, "Vegan", memory.AsGems, 1},
	} {
		got, err := readFile(t, c.file, []byte(c.text))
		if err != nil || got.As != c.want || len(got.Facts) != c.facts || (len(got.saved) == 1) != (c.facts == 0) {
			t.Errorf("%+v: %v, as %q\n%s", c.file, err, got.As, got)
		}
	}
}

func TestTables(t *testing.T) {
	for _, c := range []struct {
		text, want string
		failed     int
	}{
		{"Tags,Fact,Hidden\n\"a, b\",I row,no\n,I smoke,x\n", "I row | a+b\nI smoke | hidden", 0},
		{"value\nI live in Porto, Portugal\n\"I am 5'9\"\" tall\"\n", "I live in Porto, Portugal\nI am 5'9\" tall", 0},
		{"value,tags\nI live in Porto, Portugal,Home\nI row,Sport\n", "I row | Sport", 1},
		{"value,state\nI smoke,secret\n" + strings.Repeat("x", memory.MaxGemLength+1), "", 2},
		{"value,date\nI row,01/02/2026\nI swim,13/02/2026\n", "I row\nI swim | 2026-02-13", 0},
	} {
		if got := mustRead(t, "a.csv", c.text); got.String() != c.want || got.Failed != c.failed {
			t.Errorf("%.60q gave %v and\n%s", c.text, got.Reasons, got)
		}
	}
}

func TestDates(t *testing.T) {
	want := time.Date(2026, 3, 14, 15, 4, 5, 0, time.UTC)
	for _, text := range []string{
		"2026-03-14T15:04:05Z", "2026-03-14 10:04:05-05:00", "Mar 14, 2026, 8:04:05\u202FAM PDT", "14.03.2026, 16:04:05 MEZ",
		"3/14/2026 3:04:05 PM", "2026/03/15 0:04:05 JST", "1773500645", "1773500645000", "1773500645000000",
	} {
		if got, ok := parseDate(text); !ok || !got.Equal(want) {
			t.Errorf("%q is %v", text, got)
		}
	}
	for _, text := range []string{"", "0", "01/02/2026", "2026-02-30", "soon", "1e300", "NaN"} {
		if got, ok := parseDate(text); ok {
			t.Errorf("%q is %v", text, got)
		}
	}
}
