package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"backstory/internal/memory"
)

func FuzzRead(f *testing.F) {
	for name := range expected {
		f.Add([]byte(fixture(f, name)), false)
	}
	f.Add([]byte(zipped("a.json.gz", gzipped(fixture(f, "claude.json")))), false)
	f.Add([]byte("Title\n====\n1. One\n   more\n**Two**:\n[unknown] x"), true)
	f.Fuzz(func(t *testing.T, data []byte, pasted bool) {
		got, err := readFile(t, File{Pasted: pasted}, data)
		kinds := []error{memory.ErrDamaged, memory.ErrUnsupported, memory.ErrTooLarge, memory.ErrNoText, memory.ErrPassword}
		if err != nil && (got.String() != "" || !slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })) {
			t.Fatalf("refused with %v after %s", err, got)
		}
		for _, fact := range got.Facts {
			if clean, err := memory.CleanValue(fact.Value); err != nil || clean != fact.Value {
				t.Fatalf("proposed %q: %v", fact.Value, err)
			}
		}
	})
}

// FuzzValues holds the splitter to what encoding/json makes of an array.
func FuzzValues(f *testing.F) {
	f.Add(`[{"a": "}\"\\", "b": [1, {}]}, "x,]", -1.5e3 , null, []]`)
	f.Fuzz(func(t *testing.T, text string) {
		var want []json.RawMessage
		valid := json.Unmarshal([]byte(text), &want) == nil
		if !strings.HasPrefix(text, "[") || strings.ContainsAny(text, "\x00\x1A") || len(text) > maxNesting {
			t.Skip()
		}
		values := newValues(t.Context(), iotest.OneByteReader(strings.NewReader(text)))
		for i := 0; ; i++ {
			value, err := values.next()
			if err != nil {
				if errors.Is(err, io.EOF) != valid || valid && i != len(want) {
					t.Fatalf("ended with %v after %d of %d", err, i, len(want))
				}
				return
			}
			if valid && !bytes.Equal(bytes.TrimSpace(value), want[i]) {
				t.Fatalf("value %d is %s, want %s", i, value, want[i])
			}
		}
	})
}
