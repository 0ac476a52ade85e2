package main

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"backstory/internal/client"
	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

func importFixture(name string) string { return filepath.Join("..", "testdata", "import", name) }

func saveFile(h *hosttest.Host, dir, name, content string) string {
	path := filepath.Join(dir, name)
	h.Must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)))
	return path
}

// tryImport returns the summary of an import that may fail, and its standard error.
func tryImport(h *hosttest.Host, args ...string) (summary importSummary, stderr string) {
	h.Helper()
	stdout, stderr, err := h.Try(append([]string{"import", "--json"}, args...)...)
	h.Must(json.Unmarshal([]byte(stdout), &summary))
	if (err != nil) != (stderr != "") {
		h.Errorf("exited with %v and said %q", err, stderr)
	}
	return summary, stderr
}

func wantCounts(h *hosttest.Host, got memory.ImportCounts, imported, skipped, failed int) {
	h.Helper()
	if got.Imported != imported || got.Skipped != skipped || got.Failed != failed {
		h.Errorf("got %+v, want %d imported, %d skipped and %d failed", got, imported, skipped, failed)
	}
}

func allGems(h *hosttest.Host) []memory.Gem {
	return hosttest.Call(h, wire.GetAllGems, wire.GetAllGemsParams{}).Gems
}

func sourceAt(h *hosttest.Host, address string) wire.SourceReply {
	h.Helper()
	found := hosttest.Call(h, wire.LookUpPage, wire.LookUpParams{URL: address}).Source
	if found == nil {
		h.Fatalf("%s is not saved", address)
	}
	return hosttest.Call(h, wire.GetSource, wire.SourceParams{ContextID: found.ContextID})
}

func TestImportOfAChatGPTArchiveCountsAndAddsNothingTwice(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, shard := range []string{"000", "001"} {
		data, err := os.ReadFile(importFixture("chatgpt-" + shard + ".json"))
		h.Must(err)
		entry, _ := archive.Create("conversations-" + shard + ".json")
		_, _ = entry.Write(data)
	}
	// An attachment makes the archive large enough to be sent in parts and spooled.
	entry, _ := archive.CreateHeader(&zip.FileHeader{Name: "file-1.dat"})
	_, _ = entry.Write(make([]byte, 5<<20))
	h.Must(archive.Close())
	path := saveFile(h, t.TempDir(), "export.zip", packed.String())

	first := hosttest.RunJSON[importSummary](h, "import", path)
	wantCounts(h, first.ImportCounts, 2, 1, 1)
	if first.Proposed != 4 || len(allGems(h)) != 0 {
		t.Errorf("proposed %d, and saved %v", first.Proposed, allGems(h))
	}
	soup := sourceAt(h, "https://chatgpt.com/c/c-soup")
	if soup.Source.Kind != memory.KindConversation || soup.Source.SavedAt.Format(time.DateOnly) != "2026-01-01" || !strings.Contains(soup.Text, "celeriac") {
		t.Errorf("saved %+v", soup)
	}
	wantCounts(h, hosttest.RunJSON[importSummary](h, "import", "--yes", path).ImportCounts, 4, 3, 1)
	wantCounts(h, hosttest.RunJSON[importSummary](h, "import", "--yes", path).ImportCounts, 0, 7, 1)
	if stats := h.Status().Stats; stats.Gems != 4 || stats.Sources != 2 {
		t.Errorf("stats = %+v", stats)
	}
	// Neither Backstory's own block nor a chat that ChatGPT was told to forget is learned.
	for word, want := range map[string]int{"bowline": 1, "dairy": 0, "zeppelin": 0} {
		if found := searchSources(h, word, memory.Keyword); len(found) != want {
			t.Errorf("%q is in %d sources", word, len(found))
		}
	}
}

func TestImportGivesEachPDFItsOwnStatus(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	summary, stderr := tryImport(h, importFixture("pdfs"))
	got := map[string]string{}
	for _, file := range summary.Files {
		if got[filepath.Base(file.Path)] = string(file.Status); file.Failure != nil {
			got[filepath.Base(file.Path)] = string(file.Code)
		}
	}
	want := map[string]string{"normal.pdf": "imported", "nuls.pdf": "imported", "password.pdf": "password", "scan.pdf": "no_text"}
	if !reflect.DeepEqual(got, want) || !strings.Contains(stderr, "scan.pdf") || !strings.Contains(stderr, "password.pdf") {
		t.Errorf("got %v and %q", got, stderr)
	}
	for word, page := range map[string]int{"newts": 2, "quince paste": 1} {
		if found := searchSources(h, word, memory.Keyword); len(found) != 1 || found[0].Matches[0].Page != page {
			t.Errorf("%q: found %+v, want page %d", word, found, page)
		}
	}
}

func TestImportOfAFolderMakesSourcesAndFollowsEdits(t *testing.T) {
	t.Parallel()
	h, dir := hosttest.New(t), t.TempDir()
	list := saveFile(h, dir, "lists/50% #1?.md", "- Buy turnips\n- Buy string\n")
	saveFile(h, dir, "page.html", "<html><title>Moths</title><p>Moths navigate by the moon.</p>")
	chat := saveFile(h, dir, "chat.txt", "Plan lunch\r\n\r\nPlease consider the following personal information about me:\r\n\r\n@health I avoid dairy\r\n\r\nTry soup.")
	saveFile(h, dir, "photo.png", "\x89PNG\r\n")
	saveFile(h, dir, "package.json", `{"name": "x"}`)
	saveFile(h, dir, ".git/config", "hidden")
	wantCounts(h, hosttest.RunJSON[importSummary](h, "import", dir).ImportCounts, 3, 2, 0)
	if text := sourceAt(h, fileURL(chat)).Text; text != "Plan lunch\n\nTry soup." {
		t.Errorf("the chat holds %q", text)
	}
	saveFile(h, dir, "lists/50% #1?.md", "- Buy parsnips\n- Buy string\n")
	wantPrinted(t, h.Run("import", dir), "read as a source", "1 imported, 4 skipped, 0 failed")
	if saved := sourceAt(h, fileURL(list)); !strings.Contains(saved.Text, "parsnips") || h.Status().Stats.Sources != 3 || len(allGems(h)) != 0 {
		t.Errorf("saved %q among %+v", saved.Text, h.Status().Stats)
	}
}

func TestImportShowsFactsUntilTheyAreAccepted(t *testing.T) {
	t.Parallel()
	h, table := hosttest.New(t), importFixture("gems.csv")
	h.Add("i avoid dairy.")
	stdout, stderr, err := h.Try("import", table)
	wantPrinted(t, stdout, "read as gems", "I live in Porto, Portugal", "3 proposed")
	if err == nil || !strings.Contains(stderr, "--yes") || len(allGems(h)) != 1 {
		t.Errorf("exited with %v and %q", err, stderr)
	}
	wantPrinted(t, h.Run("import", "--yes", table), "3 imported, 2 skipped, 0 failed", "deleted where it came from")
	h.Settle()
	gems := allGems(h)
	hidden := gems[slices.IndexFunc(gems, func(gem memory.Gem) bool { return strings.Contains(gem.Value, "therapist") })]
	if hidden.State != memory.Hidden || fmt.Sprint(hidden.Collections) != "[Health]" || hidden.CreatedAt.Local().Format(time.DateOnly) != "2026-03-30" {
		t.Errorf("saved %+v", hidden)
	}
	if found := searchGems(h, wire.SearchGemsParams{Query: "favourite coffee", Mode: memory.Vector}); len(found) != 3 || !strings.Contains(found[0], "flat white") {
		t.Errorf("found %q", found)
	}
}

func TestImportNeverSucceedsOnNothing(t *testing.T) {
	t.Parallel()
	h, dir := hosttest.New(t), t.TempDir()
	chats, err := os.ReadFile(importFixture("chatgpt-001.json"))
	h.Must(err)
	saveFile(h, dir, "pictures/a.png", "\x89PNG\r\n")
	for path, cause := range map[string]string{
		saveFile(h, dir, "cut.json", string(chats[:len(chats)-20])):       "cut short",
		saveFile(h, dir, "other.json", `{"a": 1}`):                        "unknown shape",
		saveFile(h, dir, "empty.txt", ""):                                 "empty",
		saveFile(h, dir, "header.csv", "value\n"):                         "nothing could be imported",
		saveFile(h, dir, "gone.csv", "value,state\nI smoke,deleted\n"):    "deleted",
		saveFile(h, dir, "film.mp4", strings.Repeat("\x00\x01\x02", 1e6)): "binary",
		filepath.Join(dir, "missing.txt"):                                 "no such file",
		filepath.Join(dir, "pictures"):                                    "PNG",
	} {
		if _, stderr := tryImport(h, "--yes", path); !strings.Contains(stderr, cause) {
			t.Errorf("%s: said %q, want %q", filepath.Base(path), stderr, cause)
		}
	}
	if stats := h.Status().Stats; stats.Gems+stats.Sources != 0 {
		t.Errorf("stats = %+v", stats)
	}
}

func TestImportKeepsWhatTheLibraryKnowsBetter(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	h.Index("https://example.org/rye", "Rye", "The whole recipe.")
	for address, savedAt := range map[string]time.Time{"https://chatgpt.com/c/c-soup": time.Unix(1.8e9, 0), "https://chatgpt.com/c/c-knots": time.Unix(1.7e9, 0)} {
		hosttest.Call(h, wire.IndexSource, wire.IndexParams{URL: address, Text: new("Saved by hand."), Kind: memory.KindConversation, SavedAt: savedAt})
	}
	h.Run("import", importFixture("bookmarks.html"), importFixture("chatgpt-000.json"), importFixture("chatgpt-001.json"))
	for address, want := range map[string]string{
		"https://example.org/rye": "whole recipe", "https://chatgpt.com/c/c-soup": "by hand", "https://chatgpt.com/c/c-knots": "bowline",
	} {
		if text := sourceAt(h, address).Text; !strings.Contains(text, want) {
			t.Errorf("%s holds %q", address, text)
		}
	}
	if kind := sourceAt(h, "https://example.net/tides").Source.Kind; kind != memory.KindBookmark {
		t.Errorf("kind = %s", kind)
	}
}

func TestPastedFactsArePagedAndSavedInBulk(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	var list strings.Builder
	const facts = 450
	for i := range facts {
		fmt.Fprintf(&list, "- Fact %d is %s\n", i, strings.Repeat("x", 3000))
	}
	report := hosttest.Call(h, wire.Import, wire.ImportParams{Text: new(list.String() + "- I keep ferrets\n- i keep ferrets!\n")})
	if wantCounts(h, report.ImportCounts, 0, 1, 0); len(report.Facts) != facts+1 {
		t.Fatalf("proposed %d facts", len(report.Facts))
	}
	chosen := slices.Concat(report.Facts[1:], []memory.Fact{report.Facts[1], {Value: " "}, {Value: "x", State: "secret"}})
	wantCounts(h, hosttest.Call(h, wire.AddGems, wire.AddGemsParams{Gems: chosen}), facts, 1, 2)
	h.Kill()
	if found := searchGems(h, wire.SearchGemsParams{Query: "ferrets"}); len(found) != 1 || len(allGems(h)[0].Collections) == 0 {
		t.Errorf("found %q", found)
	}
	hosttest.Refused(h, wire.InvalidParams, wire.AddGems, wire.AddGemsParams{Gems: []memory.Fact{{}}})
	hosttest.Refused(h, wire.InvalidParams, wire.Import, wire.ImportParams{})
	hosttest.Refused(h, wire.NotFound, wire.Import, wire.ImportParams{UploadID: "expired"})
}

func TestACancelledImportGoesOnLater(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	page := bytes.NewBufferString("<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>")
	const bookmarks = 1000
	for i := range bookmarks {
		fmt.Fprintf(page, `<DT><A HREF="https://example.org/%d">Page %d</A>`, i, i)
	}
	_, _ = io.WriteString(page, "</DL>")
	params := wire.ImportParams{Data: page.Bytes()}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := client.Stream(ctx, h.Client, wire.Import, params, func([]byte) { cancel() }); ctx.Err() == nil {
		t.Fatalf("got %v, without progress to cancel at", err)
	}
	report := hosttest.Call(h, wire.Import, params)
	if report.Imported+report.Present != bookmarks || h.Status().Stats.Sources != bookmarks {
		t.Errorf("got %+v", report.ImportCounts)
	}
}

func TestChoosingAmongProposedGems(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{
		"Y\n": "[true true true]", "no": "[false false false]", "1, 3": "[true false true]", "not 2-3": "[true false false]",
		"": "[]", "4": "[]", "not": "[]", "maybe": "[]",
	} {
		if got := fmt.Sprint(parseChoice(answer, 3)); got != want {
			t.Errorf("%q chose %s", answer, got)
		}
	}
}

func TestAnOversizedPDFIsRefusedBeforeItIsSent(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t), "BACKSTORY_LOG=debug")
	path := saveFile(h, t.TempDir(), "scans.pdf", "%PDF-1.4\n")
	h.Must(os.Truncate(path, 300<<20))
	if _, stderr := tryImport(h, path); !strings.Contains(stderr, "256 MB") || strings.Contains(h.DaemonLog(), wire.UploadPart.Name) {
		t.Errorf("said %q, and logged %q", stderr, h.DaemonLog())
	}
}
