// Package archive owns the two formats that Backstory exports: the archive of a
// whole library, and gems as CSV. docs/import-export.md describes both.
package archive

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"backstory/internal/memory"
)

const (
	// Format is how an archive's header names it.
	Format = "backstory-archive"
	// Version rises only when an older release would misread the archive. A new
	// field, or a new type of record, does not raise it.
	Version = 1
)

// Header is an archive's first element.
type Header struct {
	Format     string    `json:"format"`
	Version    int       `json:"version"`
	ExportedAt time.Time `json:"exportedAt"`
}

// Check refuses a version that this release cannot read.
func (h Header) Check() error {
	if h.Version > Version {
		return memory.Errorf(memory.ErrUnsupported,
			"the archive has format version %d, and this Backstory reads up to version %d: update Backstory", h.Version, Version)
	}
	if h.Version < 1 {
		return memory.Errorf(memory.ErrDamaged, "the archive's header has no whole number for a version")
	}
	return nil
}

// Record is every element after the header.
type Record struct {
	Type string          `json:"type"`
	Data json.RawMessage `json:"data"`
}

// Source is the data of a source's record. Chunks and vectors are made again on import.
type Source struct {
	memory.Source
	// Provisional marks a category that came from words alone.
	Provisional bool `json:"provisional,omitempty"`
	// PageStarts holds the byte of Text at which each PDF page begins.
	PageStarts []int              `json:"pageStarts,omitempty"`
	Selections []memory.Selection `json:"selections,omitempty"`
	Text       string             `json:"text"`
}

// Writer writes an archive: a JSON array with one element on each line, so that
// it can be streamed, and cannot be cut short unnoticed.
type Writer struct {
	out     io.Writer
	encoder *json.Encoder
}

// NewWriter starts an archive.
func NewWriter(out io.Writer) (*Writer, error) {
	w := &Writer{out, json.NewEncoder(out)}
	w.encoder.SetEscapeHTML(false)
	return w, w.element("[", Header{Format, Version, memory.Now()})
}

// Write adds a record.
func (w *Writer) Write(recordType string, data any) error {
	return w.element(",", struct {
		Type string `json:"type"`
		Data any    `json:"data"`
	}{recordType, data})
}

func (w *Writer) element(separator string, value any) error {
	if _, err := io.WriteString(w.out, separator); err != nil {
		return err
	}
	return w.encoder.Encode(value)
}

// Close ends the archive.
func (w *Writer) Close() error {
	_, err := fmt.Fprintln(w.out, "]")
	return err
}
