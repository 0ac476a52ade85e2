package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/store/storetest"
	"backstory/internal/vault"
	"backstory/internal/wire"
)

// decoded stops the daemon, and returns all that its store and snapshots hold.
func decoded(h *hosttest.Host) (text string, generation vault.Generation) {
	h.Helper()
	h.Stop()
	generation, err := vault.Vault{Home: h.Home}.Open()
	h.Must(err)
	snapshots, _ := filepath.Glob(filepath.Join(generation.Dir, "snapshots", "*"))
	for _, dir := range append(snapshots, filepath.Join(generation.Dir, "store")) {
		text += string(storetest.Decode(h, dir, generation.Key("store")))
	}
	return strings.ToLower(text), generation
}

func TestARareWordIsEncryptedAndThenGoneEverywhere(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, "BACKSTORY_LOG=debug")
	const word, url = "zyzzyva", "https://example.org/zyzzyva"
	id := h.Index(url, "The zyzzyva", "The zyzzyva is a tropical weevil that lives in palm trees.\n\n"+manual(30))
	kept := h.Index("https://example.org/kept", "Kept", "A quokka is a small marsupial.")
	h.Add("I keep a zyzzyva as a pet")
	h.Settle()
	hosttest.Call(h, wire.Research, wire.ResearchParams{Query: word})
	attach(h, chat, memory.Piece{ContextID: id})
	hosttest.Call(h, wire.SavePreset, wire.SavePresetParams{Conversation: chat, Name: "Weevils"})
	send(h, chat, compose(h, chat, "What does my pet eat?"))
	archive := filepath.Join(t.TempDir(), "before.backstory")
	h.Run("export", archive)
	h.Run("snapshot")

	before, old := decoded(h)
	if !strings.Contains(before, word) {
		t.Fatal("decoding does not find the word even before it is forgotten")
	}
	h.Must(filepath.WalkDir(h.Home.Dir, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(word)) || bytes.Contains(data, []byte("marsupi")) || bytes.Contains(data, []byte(id)) {
			t.Errorf("%s is readable without the key", path)
		}
		return err
	}))

	h.Run("forget", url, "i keep a Zyzzyva as a pet.")
	gone := func(when string) {
		t.Helper()
		receipts, err := wire.Marshal([]any{
			hosttest.Call(h, wire.ListReceipts, wire.ListReceiptsParams{}), hosttest.Call(h, wire.ListPresets, wire.None{}),
			searchSources(h, word, ""), searchGems(h, wire.SearchGemsParams{Query: word}), compose(h, chat, "And now?"),
		})
		if h.Must(err); bytes.Contains(bytes.ToLower(receipts), []byte(word)) {
			t.Errorf("%s: %s", when, receipts)
		}
	}
	gone("at once")
	if !h.Status().Protection.PurgeDue {
		t.Error("no purge is due")
	}
	h.Run("purge")
	if found := searchSources(h, "quokka", memory.Keyword); len(found) != 1 || found[0].ContextID != kept || h.Status().Protection.PurgeDue {
		t.Errorf("after the purge: %v", found)
	}
	after, current := decoded(h)
	generations, _ := filepath.Glob(filepath.Join(h.Home.Library(), "gen-*"))
	keys, _ := os.ReadDir(h.Home.Keys())
	if strings.Contains(after, word) || strings.Contains(after, "vectors/"+id) || !strings.Contains(after, "quokka") ||
		len(generations) != 1 || len(keys) != 1 || bytes.Equal(old.Key("store"), current.Key("store")) {
		t.Errorf("the purge left the word, or %d generations and %d keys", len(generations), len(keys))
	}

	if report := h.Run("import", archive); !strings.Contains(report, "--forgotten") {
		t.Errorf("the import does not say what it left out:\n%s", report)
	}
	gone("after a restart and an import")
	if h.Run("import", archive, "--forgotten"); len(searchSources(h, word, memory.Keyword)) != 1 || h.Status().Stats.Gems != 1 {
		t.Error("asking did not bring it back")
	}
}

func TestForgettingASiteATimeRangeAndEverything(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	h.Add("I avoid dairy")
	h.Index("https://blog.example.org/a", "", "One")
	h.Index("https://example.net/b", "", "Two")
	hosttest.Call(h, wire.IndexSource, wire.IndexParams{URL: "https://example.net/old", Text: new("Three"), SavedAt: time.Date(2020, 5, 5, 12, 0, 0, 0, time.UTC)})
	for _, refused := range [][]string{{}, {"--everything"}, {"--site", "example.org"}, {"nonsense"}, {"--since", "May", "-y"}, {"--everything", "--site", "a.b", "-y"}} {
		if _, stderr, err := h.Try(append([]string{"forget"}, refused...)...); err == nil || stderr == "" {
			t.Errorf("forget %v went through", refused)
		}
	}
	hosttest.Refused(h, wire.InvalidParams, wire.Forget, wire.ForgetParams{})
	for _, step := range []struct {
		args []string
		want memory.Forgotten
	}{
		{[]string{"--everything", "--dry-run"}, memory.Forgotten{Gems: 1, Sources: 3}},
		{[]string{"--site", "www.example.org"}, memory.Forgotten{Sources: 1}},
		{[]string{"--since", "2020-05-05", "--until", "2020-05-05"}, memory.Forgotten{Sources: 1}},
		{[]string{"--everything"}, memory.Forgotten{Gems: 1, Sources: 1}},
		{[]string{"--everything"}, memory.Forgotten{}},
	} {
		if got := hosttest.RunJSON[memory.Forgotten](h, append([]string{"forget", "--yes"}, step.args...)...); got != step.want {
			t.Errorf("%v: %+v", step.args, got)
		}
	}
}

func TestAnImportedFileIsForgottenByItsPath(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	path := saveFile(h, t.TempDir(), "café notes.txt", "A quokka is a small marsupial.")
	h.Run("import", path)
	h.Must(os.Remove(path))
	if got := hosttest.RunJSON[memory.Forgotten](h, "forget", path); got.Sources != 1 {
		t.Errorf("forgot %+v", got)
	}
}

func TestRetentionTakesOnlyOldAutomaticPages(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	h.Set(`{"capture": {"automatic": true}}`)
	old := time.Now().AddDate(0, 0, -40)
	for name, params := range map[string]wire.IndexParams{"expired": {Automatic: true, SavedAt: old}, "recent": {Automatic: true}, "saved": {SavedAt: old}} {
		params.URL, params.Text = "https://example.org/"+name, &name
		hosttest.Call(h, wire.IndexSource, params)
	}
	h.Set(`{"retention": {"capturedDays": 30}}`)
	h.Await("the page to expire", func() bool { return h.Status().Stats.Sources < 3 })
	if h.Restart(); h.Status().Stats.Sources != 2 || len(searchSources(h, "expired", "")) != 0 {
		t.Errorf("got %+v", h.Status().Stats)
	}
}

func TestIdlenessPurgesWhatWasDeleted(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t), "BACKSTORY_IDLE=500ms")
	hosttest.Call(h, wire.DeleteGem, wire.GemParams{ID: h.Add("I keep a zyzzyva").ID})
	pid := h.Status().PID
	h.Await("the daemon to leave", func() bool { return !platform.Running(pid) })
	if text, _ := decoded(h); strings.Contains(text, "zyzzyva") {
		t.Error("the word is still in the store")
	}
}

func TestADamagedStoreIsRestoredFromOneOfThreeSnapshots(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	for _, pet := range []string{"cat", "dog", "eel", "fox"} {
		h.Add("I have a " + pet)
		h.Index("https://example.org/"+pet, "", "Feeding a "+pet)
		h.Run("snapshot")
	}
	if snapshots := h.Status().Protection.Snapshots; len(snapshots) != 3 {
		t.Fatalf("snapshots: %v", snapshots)
	}
	h.Stop()
	h.Must(os.WriteFile(filepath.Join(h.FindFile("store"), "MANIFEST"), []byte("garbage"), 0o600))
	if _, stderr, _ := h.Try("status"); !strings.Contains(stderr, "backstory restore") {
		t.Errorf("the message is %q", stderr)
	}
	done := hosttest.RunJSON[restoration](h, "restore", "--yes", "--back", "1")
	if _, err := os.Stat(done.SetAside); err != nil {
		t.Errorf("the damaged store was not kept: %v", err)
	}
	if h.Status().Stats.Gems != 3 || len(searchSources(h, "eel", "")) != 1 || len(searchSources(h, "fox", "")) != 0 {
		t.Errorf("got %+v", h.Status().Stats)
	}
}
