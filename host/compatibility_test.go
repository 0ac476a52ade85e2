package main

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/store"
	"backstory/internal/wire"
)

// Every later release must pass these tests with the files as they are. A new
// format adds a library beside the others, and a new action adds an example.
const compatibilityDir = "../testdata/compatibility"

var newLibrary = flag.Bool("new-library", false, "write the sample library of the present format, which must not exist yet")

type example struct {
	Request json.RawMessage
	// Reply holds what the real reply must contain; it may have more fields.
	Reply any
}

// lacks returns the path to the first thing in want that got does not have.
func lacks(got, want any, path string) string {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			if missing := lacks(fields[name], value, path+"."+name); missing != "" {
				return missing
			}
		}
	case []any:
		items, ok := got.([]any)
		if !ok || len(items) != len(want) {
			return fmt.Sprintf("%s is %v", path, got)
		}
		for i, item := range want {
			if missing := lacks(items[i], item, fmt.Sprint(path, ".", i)); missing != "" {
				return missing
			}
		}
	default:
		if !reflect.DeepEqual(got, want) {
			return fmt.Sprintf("%s is %v, not %v", path, got, want)
		}
	}
	return ""
}

func TestEveryReleasedLibraryAnswersTheProtocolExamples(t *testing.T) {
	t.Parallel()
	if *newLibrary {
		writeSampleLibrary(t)
	}
	var examples []example
	data, err := os.ReadFile(filepath.Join(compatibilityDir, "protocol.json"))
	libraries, _ := filepath.Glob(filepath.Join(compatibilityDir, "library-format-*.zip"))
	if err = errors.Join(err, json.Unmarshal(data, &examples)); err != nil || len(libraries) != store.Format {
		t.Fatalf("%d sample libraries for %d formats; %v", len(libraries), store.Format, err)
	}
	for _, library := range libraries {
		h := hosttest.New(t)
		archive, err := zip.OpenReader(library)
		h.Must(err)
		h.Must(errors.Join(os.CopyFS(h.Home.Dir, archive), archive.Close()))
		h.Settle()
		port := h.Open()
		for _, e := range examples {
			if missing := lacks(port.Ask(string(e.Request)), e.Reply, "reply"); missing != "" {
				t.Errorf("%s, %s: %s", filepath.Base(library), e.Request, missing)
			}
		}
	}
}

func writeSampleLibrary(t *testing.T) {
	h := hosttest.New(t)
	h.Set(`{"tokenLimit": 3000, "sites": {"grok.com": {"mode": "off"}}}`)
	hosttest.Call(h, wire.AddGem, wire.AddGemParams{Gem: memory.GemFields{
		Value: new("I am allergic to peanuts"), Collections: &[]string{"Health"}, SemanticType: new(memory.Constraint), State: new(memory.Favorited),
	}})
	updateGem(h, h.Add("私は京都に住んでいます").ID, memory.GemFields{State: new(memory.Hidden)})
	const url = "https://example.org/noise"
	id := h.Index(url, "Heat pump noise", "An outdoor unit makes 45 to 60 decibels.")
	hosttest.Call(h, wire.IndexSource, wire.IndexParams{URL: url, Selection: &memory.Quote{Text: "45 to 60"}})
	attach(h, chat, memory.Piece{ContextID: id})
	hosttest.Call(h, wire.SavePreset, wire.SavePresetParams{Conversation: chat, Name: "House"})
	send(h, chat, compose(h, chat, "Plan three Thai dinners"))
	hosttest.Call(h, wire.Propose, wire.ProposeParams{Value: "I own a kayak", Site: memory.MCPSite})
	h.Settle()
	h.Stop()

	h.Must(errors.Join(os.Remove(h.FindFile("RESERVE")), os.Remove(h.Home.Log()), os.RemoveAll(filepath.Dir(h.Home.Lock()))))
	file, err := os.OpenFile(filepath.Join(compatibilityDir, fmt.Sprintf("library-format-%d.zip", store.Format)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	h.Must(err)
	archive := zip.NewWriter(file)
	h.Must(errors.Join(archive.AddFS(os.DirFS(h.Home.Dir)), archive.Close(), file.Close()))
}
