package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

// everythingIn reads a library as its user can.
func everythingIn(h *hosttest.Host) []any {
	h.Settle()
	all := []any{allGems(h), hosttest.Call(h, wire.GetSettings, wire.None{}).Settings, hosttest.Call(h, wire.GetOffers, wire.None{})}
	for _, source := range hosttest.Call(h, wire.ListSources, wire.ListSourcesParams{}).Sources {
		all = append(all, hosttest.Call(h, wire.GetSource, wire.SourceParams{ContextID: source.ContextID}))
	}
	return all
}

func TestAnArchiveRestoresEverything(t *testing.T) {
	t.Parallel()
	h, dir := hosttest.New(t), t.TempDir()
	h.Set(`{"capture": {"automatic": true, "blockedSites": ["example.com"]}}`)
	h.Run("import", "--yes", importFixture("gems.csv"), importFixture("claude.json"), importFixture("bookmarks.html"), importFixture("pdfs/normal.pdf"))
	h.Add("I moved to Bristol")
	kind := enrich(h, "Plan three dinners").Trace.Intent.Kind
	hosttest.Call(h, wire.MuteGem, wire.MuteGemParams{ID: h.Add("I like <olives> & \"figs\"\u2028").ID, Kind: kind, Muted: true})
	h.Index("https://example.org/bees", "Bees", "Bees sleep in flowers. They dance to give directions.")
	for _, selected := range [][2]string{{"bees", "They dance"}, {"bees", "A reader's comment"}, {"wasps", "Wasps make paper"}} {
		hosttest.Call(h, wire.IndexSource, wire.IndexParams{URL: "https://example.org/" + selected[0], Selection: &memory.Quote{Text: selected[1]}})
	}
	want := everythingIn(h)

	path := filepath.Join(dir, "backup.json")
	wantPrinted(t, h.Run("export", path), "6 gems", "6 sources")
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("wrote %v: %v", info, err)
	}
	empty := hosttest.New(t)
	wantCounts(h, hosttest.RunJSON[importSummary](empty, "import", path).ImportCounts, 13, 0, 0)
	for i, got := range everythingIn(empty) {
		if !reflect.DeepEqual(got, want[i]) {
			t.Errorf("restored\n%+v\nwant\n%+v", got, want[i])
		}
	}
	for _, name := range []string{"backup.zip", "backup.json.gz"} {
		h.Run("export", filepath.Join(dir, name))
		wantCounts(h, hosttest.RunJSON[importSummary](empty, "import", filepath.Join(dir, name)).ImportCounts, 0, 13, 0)
	}
}

func TestAnArchiveHoldsNoSecretAndNothingDeleted(t *testing.T) {
	t.Parallel()
	h, path := hosttest.New(t, hosttest.WithoutModel(t)), filepath.Join(t.TempDir(), "backup")
	hosttest.Call(h, wire.DeleteSource, wire.SourceParams{ContextID: h.Index("https://example.org/a", "Axolotls", "Axolotls regrow limbs.")})
	// This one is long enough to be sent in several frames.
	h.Index("https://example.org/b", "Long", strings.Repeat(strings.Repeat("=", 2000)+" kept\n\n", 300))
	const key = "a-key-for-this-test"
	h.Set(`{"llm": {"provider": "gemini"}}`)
	hosttest.Call(h, wire.SetLLMKey, wire.SetLLMKeyParams{Key: key})
	h.Run("export", path)
	data, err := os.ReadFile(path)
	h.Must(err)
	if text := string(data); strings.Count(text, "= kept") < 300 || strings.Contains(text, "xolotl") || strings.Contains(text, key) {
		t.Errorf("wrote %.2000s", text)
	}
}

func TestAnArchiveLeavesALibraryInUseAsItIs(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	own := h.Add("I row")
	path := saveFile(h, t.TempDir(), "backup", fmt.Sprintf(`[{"format": "backstory-archive", "version": 1},
		{"type": "settings", "data": {"capture": {"automatic": true}}},
		{"type": "gem", "data": {"id": %q, "value": "An earlier wording"}},
		{"type": "gem", "data": {"id": "new", "value": "I swim", "later": true}},
		{"type": "gem", "data": {"id": "../x", "value": "I dive"}},
		{"type": "source", "data": {"url": "https://example.org/", "text": "é", "pageStarts": [1]}},
		{"type": "hologram", "data": {}}]`, own.ID))
	wantCounts(h, hosttest.RunJSON[importSummary](h, "import", path).ImportCounts, 1, 3, 2)
	if gems := allGems(h); len(gems) != 2 || gems[1].Value != "I row" || hosttest.Call(h, wire.GetSettings, wire.None{}).Settings.Capture.Automatic {
		t.Errorf("holds %+v", gems)
	}
}

func TestGemsAsCSVAreInertAndComeBackTheSame(t *testing.T) {
	t.Parallel()
	h, path := hosttest.New(t, hosttest.WithoutModel(t)), filepath.Join(t.TempDir(), "gems.CSV")
	var facts []memory.Fact
	for _, value := range []string{"=1+1", "+44 20", "-5 °C is cold", "@home", "'=quoted", "'tis so", "a;=b, \"c\"\nd", "value", "猫"} {
		facts = append(facts, memory.Fact{Value: value, Collections: []string{"=" + value, "Plain"}, State: memory.Hidden})
	}
	hosttest.Call(h, wire.AddGems, wire.AddGemsParams{Gems: facts})
	h.Run("export", path)
	data, err := os.ReadFile(path)
	h.Must(err)
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(data), "\uFEFF"))).ReadAll()
	h.Must(err)
	for _, row := range rows {
		for _, cell := range row {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("a spreadsheet would run %q", cell)
			}
		}
	}
	other := hosttest.New(t, h.Env...)
	other.Run("import", "--yes", path)
	byValue := func(h *hosttest.Host) map[string]string {
		gems := map[string]string{}
		for _, gem := range allGems(h) {
			gems[gem.Value] = fmt.Sprintf("%q %s %s %s", gem.Collections, gem.SemanticType, gem.State, gem.CreatedAt)
		}
		return gems
	}
	if got, want := byValue(other), byValue(h); len(want) != len(facts) || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAFailedExportLeavesTheOldFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "backup")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := writeAtomically(path, func(file io.Writer) error {
		fmt.Fprint(file, "half")
		return io.ErrUnexpectedEOF
	})
	kept, _ := os.ReadFile(path)
	if left, _ := os.ReadDir(dir); err == nil || string(kept) != "old" || len(left) != 1 {
		t.Errorf("%v left %q among %v", err, kept, left)
	}
}
