package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

const openedURL = "https://example.org/doc"

// attachUnsaved attaches a page as it was yesterday, without saving it.
func attachUnsaved(h *hosttest.Host, text string) {
	h.Helper()
	opened := hosttest.Call(h, wire.OpenDocument, wire.IndexParams{URL: openedURL, Title: "Doc", Text: &text, SavedAt: time.Now().AddDate(0, 0, -1)})
	attach(h, chat, opened.Piece)
}

func TestAnArchiveNeitherHoldsNorRestoresACachedDocument(t *testing.T) {
	t.Parallel()
	h, dir := hosttest.New(t, hosttest.WithoutModel(t)), t.TempDir()
	attachUnsaved(h, "Private quokka notes.")
	h.Run("export", filepath.Join(dir, "backup"))
	if data, err := os.ReadFile(filepath.Join(dir, "backup")); err != nil || strings.Contains(string(data), "quokka") {
		t.Errorf("wrote %s: %v", data, err)
	}
	h.Run("import", saveFile(h, dir, "mixed", `[{"format": "backstory-archive", "version": 1},
		{"type": "source", "data": {"url": "https://example.org/a", "text": "Only attached.", "cached": true}},
		{"type": "source", "data": {"url": "https://example.org/a", "text": "Saved."}}]`))
	if got := sourceAt(h, "https://example.org/a"); got.Text != "Saved." || got.Source.Cached {
		t.Errorf("restored %+v", got)
	}
}

func TestDeletingASourceTakesItsCachedCopyToo(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	const text = "The zyzzyva is a weevil."
	attachUnsaved(h, text)
	hosttest.Call(h, wire.DeleteSource, wire.SourceParams{ContextID: h.Index(openedURL, "Doc", text)})
	if message := compose(h, chat, "Explain"); message.Prompt != "Explain" {
		t.Errorf("got %q", message.Prompt)
	}
	h.Run("purge")
	if stored, _ := decoded(h); strings.Contains(stored, "zyzzyva") {
		t.Error("the word is still in the store")
	}
}

func TestAPresetDoesNotPutAStaleCachedCopyOverASavedPage(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	attachUnsaved(h, "A first draft.")
	id := h.Index(openedURL, "Doc", "The final text.")
	hosttest.Call(h, wire.SavePreset, wire.SavePresetParams{Conversation: chat, Name: "Docs"})
	attached := hosttest.Call(h, wire.ListPresets, wire.None{}).Presets[0].Attachments[0]
	if text := sourceAt(h, openedURL).Text; text != "The final text." || attached.ContextID != id || attached.Type != memory.FullDocument {
		t.Errorf("the library has %q, and the preset %+v", text, attached)
	}
}

func TestAttachingASelectionAddsNoTextToItsSavedPage(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	id := h.Index(openedURL, "Doc", "Mind the tide. It turns at noon.")
	for text, inLibrary := range map[string]bool{"It turns at noon": true, "A private quokka comment": false} {
		opened := hosttest.Call(h, wire.OpenDocument, wire.IndexParams{URL: openedURL, Selection: &memory.Quote{Text: text}})
		if (opened.Piece.ContextID == id) != inLibrary || opened.Piece.Type != memory.TextSelection {
			t.Errorf("%q: %+v", text, opened.Piece)
		}
	}
	if found := searchSources(h, "quokka", ""); len(found) != 0 {
		t.Errorf("found %+v", found)
	}
}

func TestForgettingAnAddressReachesADocumentThatIsOnlyCached(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	attachUnsaved(h, "The zyzzyva is a weevil.")
	if output := h.Run("forget", openedURL); !strings.Contains(output, "1 source") {
		t.Errorf("printed %q", output)
	}
	if message := compose(h, chat, "Explain"); message.Prompt != "Explain" {
		t.Errorf("got %q", message.Prompt)
	}
}
