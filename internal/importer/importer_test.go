package importer

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"backstory/internal/archive"
	"backstory/internal/memory"
)

const fixtures = "../../testdata/import"

func TestMain(m *testing.M) {
	time.Local = time.UTC
	m.Run()
}

// result is what reading a file gave, with a line for each thing in it.
type result struct {
	memory.ImportReport
	saved []string
}

func (r *result) Document(address string, _ []byte) error {
	r.saved = append(r.saved, "document "+address)
	return nil
}

func (r *result) Source(s Source) error {
	r.saved = append(r.saved, fmt.Sprintf("%s %s %s %q %q", s.Kind, s.URL, s.Date.Format(time.DateTime), s.Title, s.Text))
	return nil
}

func (r *result) Record(record archive.Record) error {
	r.saved = append(r.saved, "record "+record.Type)
	return nil
}

func (r *result) facts() (lines []string) {
	for _, fact := range r.Facts {
		line := fact.Value
		for _, detail := range []string{strings.Join(fact.Collections, "+"), string(fact.SemanticType), string(fact.State)} {
			if detail != "" {
				line += " | " + detail
			}
		}
		if !fact.CreatedAt.IsZero() {
			line += " | " + fact.CreatedAt.Format(time.DateOnly)
		}
		if fact.Doubt != "" {
			line += " | ?"
		}
		lines = append(lines, line)
	}
	return lines
}

func (r *result) String() string { return strings.Join(append(r.facts(), r.saved...), "\n") }

func readFile(tb testing.TB, file File, data []byte) (*result, error) {
	file.Content, file.SpoolDir = io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), os.TempDir()
	got := &result{}
	return got, Read(tb.Context(), file, got, &got.ImportReport, func(memory.ImportProgress) {})
}

func mustRead(t *testing.T, name, data string) *result {
	t.Helper()
	got, err := readFile(t, File{Name: name}, []byte(data))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return got
}

func fixture(tb testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join(fixtures, name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// zipped takes names and contents in turn.
func zipped(files ...string) string {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		entry, _ := writer.Create(files[i])
		_, _ = io.WriteString(entry, files[i+1])
	}
	_ = writer.Close()
	return packed.String()
}

func gzipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return packed.String()
}

const (
	geminiRead = `conversation https://gemini.google.com/app/ab12 2026-07-14 18:00:00 "Name a fern" "You: Name a fern\n\nGemini: Maidenhair"
conversation https://myactivity.google.com/product/gemini?from=20260713T090000Z 2026-07-13 09:10:00 "What to see in Kraków?" ` +
		`"You: What to see in Kraków?\n\nGemini: Two sights:\n\n- Wawel\n- Salt & mines\n\nYou: And in winter?"`
	openMemoryRead = "Plays the cello in Zürich | music | 2026-01-20\nOwes a friend money | hidden"
)

var expected = map[string]struct {
	skipped, failed int
	read            string
}{
	"bullets.txt": {1, 0, `I avoid dairy
I live in Porto, Portugal
My sister Zoë is a nurse; she works nights
I am training for a half marathon and run three times a week`},
	"dated.md": {2, 0, `Answer in British English. | 2026-03-04
User lives in Malmö. They moved there in 2021.
User prefers window seats, aisle if the flight is long. | 2026-06-20`},
	"gems.csv": {1, 0, `I avoid dairy | Nutrition+Health | 2025-11-23
I live in Porto, Portugal | Home | favorited | 2026-01-15
My café order is a flat white | 2026-02-14
I see a therapist on Mondays | Health | hidden | 2026-03-30`},
	"data-gems.json": {1, 0, `My name is Inês Matos | 2025-10-01
My age is 34 | hidden
I speak Portuguese (native), English (fluent)
Which milk do you take? Oat milk | Nutrition | preference | favorited | 2025-10-02
I take sertraline | Health | hidden | 2025-10-03`},
	"mem0.json":        {1, 0, "Is allergic to crème fraîche | personal details | 2026-02-01"},
	"mem0.md":          {0, 0, "Prefers tabs to spaces | coding+tools | 2026-04-18\nWorks at a café in Lyon | work | 2026-04-19"},
	"openmemory.json":  {1, 0, openMemoryRead},
	"openmemory.jsonl": {1, 0, openMemoryRead},
	"chatgpt-000.json": {0, 1, `I am a beekeeper in Tromsø.
Keep answers short.
User grows celeriac. | 2026-01-01 | ?
conversation https://chatgpt.com/c/c-soup 2026-01-01 01:00:00 "Soup ideas" "You: Suggest a soup with celeriac\n\nChatGPT: Roast it with apple."`},
	"chatgpt-001.json": {1, 0, `User sails a dinghy. | 2026-01-28 | ?
conversation https://chatgpt.com/c/c-knots 2026-02-01 00:00:00 "Knots" "You: How do I tie a bowline?\n\nChatGPT: loop, up, around, down"`},
	"claude.json": {1, 0, `conversation https://claude.ai/chat/k-1 2026-05-02 09:00:00 "Sourdough" ` +
		`"You: Why is my loaf flat?\n\nAttached recipe.txt: 500 g rye, 5 g purée\n\nClaude: It is overproofed."`},
	"claude-memories.json": {0, 0, `Noor is a vet in Málaga.
She works with Dr. Ruiz on weekends.
Noor started learning Greek.
Noor is writing a book on goats. | ?`},
	"gemini.json": {1, 0, geminiRead},
	"gemini.html": {1, 0, geminiRead},
	"bookmarks.html": {2, 0, `bookmark https://example.org/rye 2023-11-14 22:15:00 "Rye & caraway" ` +
		`"Rye & caraway\nThe one from the café\nFolder: Cooking / Baking\nTags: bread, weekend\nFolder: Later"
bookmark https://example.net/tides 2024-07-03 09:46:40 "example.net" "example.net"`},
}

func TestEveryFormatIsKnownByItsContent(t *testing.T) {
	for name, want := range expected {
		got := mustRead(t, "unnamed", fixture(t, name))
		if got.String() != want.read || got.Skipped != want.skipped || got.Failed != want.failed {
			t.Errorf("%s gave %v and\n%s\nwant %d skipped, %d failed and\n%s", name, got.Reasons, got, want.skipped, want.failed, want.read)
		}
	}
}

func TestOtherShapesOfExports(t *testing.T) {
	for _, c := range [][2]string{
		{`{"hsp": {"version": "0.1"}, "content": {"identity": {"name": "Ada", "languages": ["Welsh"]},
		   "preferences": {"items": [{"value": "I row", "collections": ["Sport"], "createdAt": 1759500000000}]}}}`,
			"My name is Ada\nI speak Welsh\nI row | Sport | 2025-10-03"},
		{`{"has": "0.1", "content": {"preferences": [{"value": "42", "topic": "Shoe size", "collections": [{"label": "Fashion"}]}]}}`,
			"Shoe size: 42 | Fashion"},
		{`{"account_uuid": "a", "memory_files": [{"path": "/me.md", "content": "---\nname: me\n---\n- Keeps hens", "updated_at": "2026-09-02T00:00:00Z"}]}`,
			"Keeps hens | 2026-09-02"},
		{`{"uuid": "p", "name": "Book", "prompt_template": "Be brief", "created_at": "2026-01-01T00:00:00Z", "docs": []}`,
			`conversation https://claude.ai/project/p 2026-01-01 00:00:00 "Book" "Instructions: Be brief"`},
		{`[null, {"id": "m", "memory": "Rides a tandem"}]`, "Rides a tandem"},
	} {
		if got := mustRead(t, "a.json", c[0]); got.String() != c[1] {
			t.Errorf("%s gave\n%s", c[0], got)
		}
	}
}

func TestArchivesAreReadThroughAndAttachmentsPassedOver(t *testing.T) {
	inner := zipped("conversations-001.json", fixture(t, "chatgpt-001.json"), "conversations-002.json", "[]")
	got := mustRead(t, "export", zipped(
		"user.json", `{"id": "u", "email": "a@example.org"}`, "chat.html", "<html><title>ChatGPT Data Export</title>",
		"upload.json", `{"half": `, "photo.dat", "\x89PNG", "__MACOSX/._conversations.json", "\x00\x05", "part/chats.zip", inner,
		"Takeout/YouTube/MyActivity.json", `[{"header": "YouTube", "title": "Watched", "time": "2026-01-01T00:00:00Z"}]`))
	if got.String() != expected["chatgpt-001.json"].read || got.Failed != 0 {
		t.Errorf("got %v and\n%s", got.Reasons, got)
	}
	got = mustRead(t, "export", zipped("memories.json", fixture(t, "openmemory.json"), "memories.jsonl.gz", gzipped(fixture(t, "openmemory.jsonl"))))
	if got.String() != openMemoryRead || got.Skipped != 1 {
		t.Errorf("got %v and\n%s", got.Reasons, got)
	}
}

func TestRefusedFilesReachNoSink(t *testing.T) {
	chats := fixture(t, "chatgpt-001.json")
	whole := zipped("conversations.json", chats)
	nested := chats
	for range 10 {
		nested = zipped("again.zip", nested)
	}
	var bomb bytes.Buffer
	writer := zip.NewWriter(&bomb)
	_, _ = writer.CreateRaw(&zip.FileHeader{Name: "conversations.json", Method: zip.Deflate, UncompressedSize64: 40 << 30})
	_ = writer.Close()
	bookmarks, page := fixture(t, "bookmarks.html"), fixture(t, "gemini.html")

	for _, c := range []struct {
		name, data string
		kind       error
		says       string
	}{
		{"a", "", memory.ErrNoText, "empty"},
		{"a", " \r\n", memory.ErrNoText, "no text"},
		{"a", "\x89PNG\r\n", memory.ErrUnsupported, "PNG"},
		{"a", `{"name": "x", "dependencies": {}}`, memory.ErrUnsupported, "dependencies, name"},
		{"a", `["tea", "jam"]`, memory.ErrUnsupported, "unknown shape"},
		{"a", "[]", memory.ErrUnsupported, "empty list"},
		{"a.json", "42", memory.ErrUnsupported, "JSON"},
		{"a", chats[:len(chats)-30], memory.ErrDamaged, "cut short"},
		{"a", strings.TrimSuffix(chats, "]\n"), memory.ErrDamaged, "cut short"},
		{"a", strings.Replace(chats, `"Private",`, `"Private"`, 1), memory.ErrDamaged, "line 7"},
		{"a", strings.Repeat("[", 1e6), memory.ErrTooLarge, "nested"},
		{"a", strings.Repeat(`{"a":`, 1e5), memory.ErrTooLarge, "nested"},
		{"a", whole[:len(whole)-40], memory.ErrDamaged, "archive is damaged"},
		{"a", whole[:100] + "\xFF\xFF" + whole[102:], memory.ErrDamaged, "conversations.json"},
		{"a", zipped("conversations-000.json", chats, "conversations-001.json", `[{"id`), memory.ErrDamaged, "conversations-001.json"},
		{"a", zipped("word/document.xml", "<w/>"), memory.ErrUnsupported, "no export"},
		{"a", nested, memory.ErrTooLarge, "nested"},
		{"a", gzipped(gzipped(gzipped(gzipped(chats)))), memory.ErrTooLarge, "nested"},
		{"a", bomb.String(), memory.ErrTooLarge, "bomb"},
		{"a", `{"data_files": [{"export_url": "https://example.org/x/conversations-000.zip?key=k"}]}`, memory.ErrUnsupported, "download conversations-000.zip,"},
		{"a", `[{"header": "Search", "title": "Searched", "time": "2026-01-01T00:00:00Z"}]`, memory.ErrUnsupported, "Gemini Apps"},
		{"a", `[{"format": "backstory-archive", "version": 2}, {"type": "gem", "data": {}}]`, memory.ErrUnsupported, "version 2"},
		{"a", `[{"format": "backstory-archive", "version": 1}, {"type": "gem", "data": {}}, 7]`, memory.ErrDamaged, "item 3"},
		{"a", bookmarks[:len(bookmarks)-120], memory.ErrDamaged, "cut short"},
		{"a", bookmarks + strings.Repeat("<DL>", 1e4), memory.ErrTooLarge, "nested"},
		{"a", page[:len(page)-60], memory.ErrDamaged, "cut short"},
		{"a.csv", "value\n" + strings.Repeat("x\n", maxFacts+1), memory.ErrTooLarge, "split the file"},
		{"a.csv", "name,age\nAda,36\n", memory.ErrUnsupported, `"name,age"`},
		{"a.csv", "value,collections\n\"I row,Sport\nI swim,Sport\n", memory.ErrDamaged, "line 2"},
	} {
		got, err := readFile(t, File{Name: c.name}, []byte(c.data))
		if !errors.Is(err, c.kind) || !strings.Contains(fmt.Sprint(err), c.says) || got.String() != "" {
			t.Errorf("%.50q: got %v and %q, want %v with %q", c.data, err, got, c.kind, c.says)
		}
	}
}

func TestAStreamMayNotUnpackWithoutEnd(t *testing.T) {
	r := &reader{ctx: t.Context(), report: &memory.ImportReport{}, room: 1 << 20}
	if err := r.readPart(part{stream: strings.NewReader(gzipped("[" + strings.Repeat(" ", 2<<20)))}); !errors.Is(err, errBomb) {
		t.Errorf("got %v", err)
	}
}

func TestOneBadConversationFailsAlone(t *testing.T) {
	good := `{"id": "good", "title": "Good", "mapping": {"a": {"message": {"author": {"role": "user"}, "content": {"parts": ["Hi"]}}}}}`
	for says, bad := range map[string]string{
		"loop":         `{"id": "x", "current_node": "a", "mapping": {"a": {"parent": "b"}, "b": {"parent": "a"}}}`,
		"current_node": `{"id": "x", "current_node": "gone", "mapping": {}}`,
		"no mapping":   `{"id": "x", "title": "x", "mapping": null}`,
		"no id":        strings.Replace(good, `"id"`, `"key"`, 1),
		"larger than":  `{"title": "` + strings.Repeat("x", maxValueBytes) + `"}`,
	} {
		got := mustRead(t, "a", "["+bad+","+good+"]")
		if len(got.saved) != 1 || got.Failed != 1 || !strings.Contains(got.Reasons[0].Reason, says) {
			t.Errorf("%s: got %v and %s", says, got.Reasons, got)
		}
	}
}

func TestCancelStopsBetweenItems(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	data, got := strings.NewReader(fixture(t, "bookmarks.html")), &result{}
	err := Read(ctx, File{Content: io.NewSectionReader(data, 0, data.Size())}, got, &got.ImportReport, func(p memory.ImportProgress) {
		if p.Total == 2 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || len(got.saved) != 1 {
		t.Errorf("got %v after %s", err, got)
	}
}
