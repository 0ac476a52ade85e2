package extract

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"backstory/internal/memory"
	"backstory/internal/platform"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == PDFChildArg {
		if err := RunPDFChild(os.Stdin, os.Stdout); err != nil {
			os.Exit(1)
		}
		os.Exit(0)
	}
	m.Run()
}

// buildPDF makes a page of each content stream. In its font "~" is the ligature
// "fi" and "@" is a character outside the Basic Multilingual Plane.
func buildPDF(trailer string, contents ...string) []byte {
	stream := func(s string) string { return fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(s), s) }
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"",
		"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 4 0 R>>",
		stream("begincmap 1 begincodespacerange <00> <FF> endcodespacerange 2 beginbfchar <7E> <FB01> <40> <D835DC00> endbfchar endcmap"),
		"<</Title(draft3.docx)/Subject(About bees)>>",
	}
	kids := ""
	for _, content := range contents {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>", len(objects)+2),
			stream(content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(contents), kids)

	file := []byte("%PDF-1.4\n")
	table := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "%strailer\n<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, trailer, len(file))
}

// printed sets lines in a font size, starting at a height.
func printed(size, top int, lines ...string) string {
	return fmt.Sprintf("BT /F %d Tf %d TL 72 %d Td (%s) Tj ET\n", size, size*6/5, top, strings.Join(lines, ") Tj T* ("))
}

const picture = "q 100 0 0 100 72 600 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"

func TestPDFKeepsPagesAndParagraphs(t *testing.T) {
	data := buildPDF("/Info 5 0 R",
		printed(20, 720, "Keeping bees")+
			printed(10, 680,
				"A well-known rule says that a hive should face the morn-",
				"ing sun, and the ~rst frame goes in by May. It is also well-",
				"known that keepers of Anglo-Norman times, and Anglo-",
				"Saxon ones, agreed.")+
			printed(10, 600, "You will need:", "- a veil", "- a smoker"),
		picture,
		printed(10, 700, "Honey\\000 keeps \\001for ever: grade @."))
	doc, err := File(t.Context(), "no extension", data)
	if err != nil {
		t.Fatal(err)
	}
	first := "## Keeping bees\n\nA well-known rule says that a hive should face the morning sun, and the first frame goes in by May. " +
		"It is also well-known that keepers of Anglo-Norman times, and Anglo-Saxon ones, agreed.\n\nYou will need:\n- a veil\n- a smoker"
	if want := first + "\n\nHoney keeps for ever: grade 𝐀."; doc.Text != want {
		t.Errorf("text %q\nwant %q", doc.Text, want)
	}
	if got, want := fmt.Sprint(doc.PageStarts), fmt.Sprint([]int{0, len(first), len(first) + 2}); got != want {
		t.Errorf("pages start at %s, want %s", got, want)
	}
	if doc.Title != "Keeping bees" || doc.Description != "About bees" || doc.Method != MethodPDF {
		t.Errorf("got %q, %q by %s", doc.Title, doc.Description, doc.Method)
	}
}

func TestPDFReadsRightToLeftInLogicalOrder(t *testing.T) {
	doc, err := File(t.Context(), "a.pdf", []byte(fixture(t, "right-to-left.pdf")))
	if err != nil {
		t.Fatal(err)
	}
	source, err := HTML(fixture(t, "right-to-left.html"), "")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := strings.Fields(doc.Text), strings.Fields(source.Text); fmt.Sprint(got) != fmt.Sprint(want) || doc.Title != source.Title {
		t.Errorf("got %q, %q\nwant %q, %q", doc.Title, got, source.Title, want)
	}
}

func TestPDFRefusals(t *testing.T) {
	page := printed(10, 700, "Words.")
	key := "<" + strings.Repeat("5A", 32) + ">"
	for name, c := range map[string]struct {
		data []byte
		kind error
		says string
	}{
		"scan":           {buildPDF("", picture), memory.ErrNoText, "scan"},
		"password":       {buildPDF("/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O"+key+"/U"+key+">>", page), memory.ErrPassword, "password"},
		"certificate":    {buildPDF("/Encrypt<</Filter/Adobe.PubSec>>", page), memory.ErrUnsupported, "certificate"},
		"cut short":      {buildPDF("", page)[:60], memory.ErrDamaged, "damaged"},
		"no pages":       {buildPDF(""), memory.ErrDamaged, "damaged"},
		"no header":      {make([]byte, 500), memory.ErrDamaged, "PDF"},
		"too many pages": {[]byte(strings.Replace(string(buildPDF("", page)), "/Count 1", "/Count 99999", 1)), memory.ErrTooLarge, "pages"},
		"too many bytes": {append([]byte("%PDF-"), make([]byte, maxPDFBytes)...), memory.ErrTooLarge, "256 MB"},
	} {
		if _, err := File(t.Context(), "a.pdf", c.data); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v; want %v, saying %q", name, err, c.kind, c.says)
		}
	}
}

func TestPDFChildIsStopped(t *testing.T) {
	data := buildPDF("", printed(10, 700, "Words."))
	if _, err := askPDFChild(t.Context(), data, time.Nanosecond); !errors.Is(err, memory.ErrTooLarge) {
		t.Errorf("out of time: got %v, want ErrTooLarge", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := File(ctx, "a.pdf", data); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestPDFSurvivesADamagedCache(t *testing.T) {
	data := buildPDF("", printed(10, 700, "Words."))
	if _, err := File(t.Context(), "a.pdf", data); err != nil {
		t.Fatal(err)
	}
	// Other tests share the real cache, so the damage is done to a copy.
	shared, err := platform.CacheDir()
	files, _ := fs.Glob(os.DirFS(shared), "pdfium/*/*")
	own := fstest.MapFS{}
	for _, name := range files {
		whole, _ := os.ReadFile(filepath.Join(shared, name))
		own[name] = &fstest.MapFile{Data: whole[:min(len(whole), 1000)]}
	}
	t.Setenv("BACKSTORY_CACHE", t.TempDir())
	if err := errors.Join(err, os.CopyFS(os.Getenv("BACKSTORY_CACHE"), own)); err != nil || len(own) == 0 {
		t.Fatalf("damaged %d cached files: %v", len(own), err)
	}
	if doc, err := File(t.Context(), "a.pdf", data); err != nil || doc.Text != "Words." {
		t.Errorf("got %q, %v", doc.Text, err)
	}
}

func TestLayOutJoinsUnspacedScripts(t *testing.T) {
	doc := layOut([][]pdfLine{{
		{text: "京都の紅葉は十一月が見頃で、多くの人が訪", width: 200, baseline: 700, size: 10},
		{text: "れます。", width: 40, baseline: 688, size: 10},
	}})
	if want := "京都の紅葉は十一月が見頃で、多くの人が訪れます。"; doc.Text != want {
		t.Errorf("got %q", doc.Text)
	}
}

func TestATableOfContentsIsNoTitle(t *testing.T) {
	doc := layOut([][]pdfLine{{{text: "Contents", size: 20, baseline: 700}, {text: "Choosing a hive and its frames", size: 10, baseline: 650}}})
	if doc.Title != "" || !strings.HasPrefix(doc.Text, "## Contents") {
		t.Errorf("got %+v", doc)
	}
}

func BenchmarkPDF(b *testing.B) {
	pages := make([]string, 100)
	for i := range pages {
		pages[i] = printed(10, 750, strings.Split(numbered("Line %d of a page that is full of ordinary words, from one margin to the other.\n", 55), "\n")...)
	}
	data := buildPDF("", pages...)
	for b.Loop() {
		if _, err := File(b.Context(), "a.pdf", data); err != nil {
			b.Fatal(err)
		}
	}
}
