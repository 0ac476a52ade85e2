package extract

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"backstory/internal/memory"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "testdata", "extract", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

var savedPages = []struct{ name, title, description, method string }{
	{"article", "The tide mill turns again", "Volunteers have restored a tide mill.", MethodReadability},
	{"thread", "Starter smells of glue", "", MethodStructure},
	{"manual", "Retries", "", MethodStructure},
	{"product", "Heron kettle", "", MethodStructure},
	{"listing", "Walks", "", MethodStructure},
}

func TestHTMLFindsTheContent(t *testing.T) {
	for _, page := range savedPages {
		t.Run(page.name, func(t *testing.T) {
			doc, err := HTML(fixture(t, page.name+".html"), "https://a.test/page")
			if err != nil {
				t.Fatal(err)
			}
			if want := strings.TrimSpace(cleanText(fixture(t, page.name+".txt"))); doc.Text != want {
				t.Errorf("text:\n%s\n\nwant:\n%s", doc.Text, want)
			}
			if doc.Title != page.title || doc.Description != page.description || doc.Method != page.method {
				t.Errorf("got %q, %q by %s; want %+v", doc.Title, doc.Description, doc.Method, page)
			}
		})
	}
}

func TestHTMLNeverReadsFormsOrScripts(t *testing.T) {
	const private = `<form><input value="hush"><input type="hidden" value="hush"><textarea>hush</textarea>
		<select><option selected>hush</select><output>hush</output></form>
		<div contenteditable><div>hush</div><p>hush</p></div><div role="textbox">hush</div>
		<script>hush()</script><script src="x"/>hush()</script><style>.hush{}</style><template><p>hush</p></template><!-- hush -->
		<p hidden>hush</p><p style="DISPLAY: none">hush</p><noscript>hush</noscript>`
	pages := map[string]string{
		"bare":     private + "<p>Shown.</p>",
		"article":  strings.Replace(fixture(t, "article.html"), "<h2>", private+"<p>Shown.</p><h2>", 1),
		"thread":   strings.Replace(fixture(t, "thread.html"), "That worked.", private+"Shown.", 1),
		"too deep": strings.Repeat("<div>", 600) + private + "<p>Shown.</p>",
	}
	for name, page := range pages {
		doc, err := HTML(page, "")
		if err != nil || !strings.Contains(doc.Text, "Shown.") || strings.Contains(fmt.Sprint(doc), "hush") {
			t.Errorf("%s: got %q, %v", name, doc.Text, err)
		}
	}
}

func TestHTMLSmallPages(t *testing.T) {
	long := strings.Repeat("Only a reader without scripts is shown this. ", 6)
	for source, want := range map[string]string{
		"just words":                                     "just words",
		"a &lt; b &amp;&amp; c<br>d<br><br>e":            "a < b && c\nd\n\ne",
		"<p>in<b>line</b>&nbsp;soft&shy;ly \x00\xff</p>": "inline softly \uFFFD",
		"<ruby>京都<rt>きょうと</rt></ruby>の紅葉":                "京都の紅葉",
		"<nav>Only a menu</nav>":                         "Only a menu",
		"<pre>```\nx\n```</pre>":                         "````\n```\nx\n```\n````",
		"<pre><div>a</div><div> b</div></pre>":           "```\na\n b\n```",
		"<div id=app></div><noscript><p>" + long:         strings.TrimSpace(long),
	} {
		if doc, err := HTML(source, "::not an address"); err != nil || doc.Text != want {
			t.Errorf("%q: got %q, %v; want %q", source, doc.Text, err, want)
		}
	}
}

func TestHTMLRefusals(t *testing.T) {
	for _, source := range []string{"", " \n", "<title>App</title><div id=app></div><script>start()</script>", "<frameset></frameset>", "<body contenteditable>A draft"} {
		if _, err := HTML(source, ""); !errors.Is(err, memory.ErrNoText) {
			t.Errorf("%q: got %v, want ErrNoText", source, err)
		}
	}
	if _, err := HTML(strings.Repeat("a", maxHTMLBytes+1), ""); !errors.Is(err, memory.ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
}

func numbered(format string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

// awkwardPages would each cost quadratic time or memory without a guard.
func awkwardPages(n int) map[string]string {
	return map[string]string{
		"deep":          strings.Repeat("<div>", n),
		"deep and wide": strings.Repeat("<div>", 400) + strings.Repeat("<p>Some words, and more words.</p>", n),
		"wide":          strings.Repeat("<p>Some words, and more words.</p>", n),
		"unclosed":      "<p>" + numbered("<b id=%d>", 300) + strings.Repeat("<p>x", n),
		"stray ends":    strings.Repeat("some words </x>", n),
		"attributes":    "<p " + numbered("a%d=1 ", n) + ">",
		"posts":         numbered(`<div><b class=author>%d</b><div class=post-body>Some words.</div></div>`, n),
		"table":         "<table>" + strings.Repeat("<tr><td>a<td>b", n) + "</table>",
		"pictures":      strings.Repeat("<img src=a.png><br><br>", n),
	}
}

func TestHTMLReadsAwkwardPages(t *testing.T) {
	for name, page := range awkwardPages(6000) {
		doc, err := HTML("<title>Odd</title>"+page+"<div class=post-body>The last words.</div>", "")
		if err != nil || doc.Title != "Odd" || !strings.Contains(doc.Text, "words.") {
			t.Errorf("%s: got %q, %.40q, %v", name, doc.Title, doc.Text, err)
		}
	}
}

func TestFlattenKeepsStructure(t *testing.T) {
	got := flatten("<h2>Mill</h2><p hidden>Old<p>New<ul><li>a<li>b</ul><pre>x\n  y</pre><table><tr><td>1<td>2<tr><td>3</table>").Text
	if want := "## Mill\n\nNew\n\na\nb\n\n```\nx\n  y\n```\n\n1 | 2\n3"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHugeTreesAreNotBuilt(t *testing.T) {
	pages := awkwardPages(6000)
	for _, page := range []string{pages["deep"], pages["unclosed"], pages["stray ends"], strings.Repeat("<br>", maxTreeTags+1)} {
		if parseTree(page) != nil {
			t.Errorf("built a tree for %.40q", page)
		}
	}
	if parseTree(strings.Repeat("<p><font size=2>Old pages never close these.", 6000)) == nil {
		t.Error("built no tree for a merely careless page")
	}
}

func BenchmarkHTML(b *testing.B) {
	for _, n := range []int{2000, 20_000, 200_000} {
		for name, page := range awkwardPages(n) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				b.SetBytes(int64(len(page)))
				for b.Loop() {
					if _, err := HTML(page+"end", ""); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func FuzzHTML(f *testing.F) {
	for _, page := range savedPages {
		f.Add(fixture(f, page.name+".html"))
	}
	f.Fuzz(func(t *testing.T, source string) {
		doc, err := HTML(source, "https://a.test/")
		if err != nil && !errors.Is(err, memory.ErrNoText) {
			t.Fatal(err)
		}
		if err == nil && strings.TrimSpace(doc.Text) == "" || doc.Text != cleanText(doc.Text) || !utf8.ValidString(doc.Title) {
			t.Fatalf("unclean document %+v", doc)
		}
		if flat := flatten(strings.ToValidUTF8(source, "")).Text; flat != cleanText(flat) {
			t.Fatalf("unclean text %q", flat)
		}
	})
}
