// Package importer owns the formats that people bring: lists, tables, other
// products' exports and Backstory's own archive. It tells them apart by content,
// and reads them in bounded memory into facts and sources. It saves nothing.
package importer

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"regexp"
	"slices"
	"sync"
	"time"

	"backstory/internal/archive"
	"backstory/internal/extract"
	"backstory/internal/memory"
	"backstory/internal/prompt"
)

// Limits on one file.
const (
	MaxFileBytes = 16 << 30
	maxFacts     = 100_000
	maxFactBytes = 24 << 20
)

// File is something to import.
type File struct {
	Content *io.SectionReader
	Name    string
	// URL is where a document is saved. Without one it gets an address made from its content.
	URL string
	As  memory.ReadAs
	// Pasted text is facts unless As says otherwise, and the text of a file InFolder is a source.
	Pasted, InFolder bool
	// SpoolDir is where an archive within an archive is held, encrypted.
	SpoolDir string
}

// Source is a conversation or a bookmark.
type Source struct {
	Kind             memory.SourceKind
	URL, Title, Text string
	// Date is zero if the file does not give it.
	Date time.Time
}

// Sink saves what a file holds besides facts, and counts each item in the
// report. An error ends the import.
type Sink interface {
	// Document takes a file that is one PDF, web page or text.
	Document(address string, data []byte) error
	Source(Source) error
	Record(archive.Record) error
}

// CheckSize refuses a file that is too large in any format.
func CheckSize(size int64) error {
	if size > MaxFileBytes {
		return memory.Errorf(memory.ErrTooLarge, "a file to import holds up to %d GiB; unpack it and import its parts", MaxFileBytes>>30)
	}
	return nil
}

// Read passes a file's sources to sink, and adds its facts and whatever it leaves
// out to report. It checks the whole file first, so one that is damaged or
// unknown is refused before sink has seen any of it.
func Read(ctx context.Context, file File, sink Sink, report *memory.ImportReport, progress func(memory.ImportProgress)) error {
	if err := errors.Join(memory.CheckEnum("as", file.As), CheckSize(file.Content.Size())); err != nil {
		return err
	}
	check := &reader{ctx: ctx, file: file, report: &memory.ImportReport{}, progress: progress}
	if err := check.read(); err != nil {
		return err
	}
	if check.items == 0 {
		*report = *check.report
		return nil
	}
	check.report = nil
	return (&reader{ctx: ctx, file: file, sink: sink, report: report, progress: progress, total: check.items}).read()
}

// reader is one pass over a file. The checking pass has no sink.
type reader struct {
	ctx      context.Context
	file     File
	sink     Sink
	report   *memory.ImportReport
	progress func(memory.ImportProgress)

	// items counts what was meant for the sink, of total.
	items, total int
	// finds counts the times that a format was recognised.
	finds int
	// room is how many more bytes may be unpacked.
	room      int64
	factBytes int
	// known holds digests of what an export repeats in every conversation, or in two files.
	known map[[16]byte]bool
	// activity gathers Gemini's rows into conversations.
	activity activity
}

func (r *reader) read() error {
	size := r.file.Content.Size()
	r.room, r.known = unpackedLimit(size), map[[16]byte]bool{}
	return r.readPart(part{name: r.file.Name, stream: io.NewSectionReader(r.file.Content, 0, size), whole: r.file.Content})
}

// found records a format that the file holds.
func (r *reader) found(format string) {
	if r.finds++; !slices.Contains(r.report.Formats, format) {
		r.report.Formats = append(r.report.Formats, format)
	}
}

func (r *reader) note(text string) {
	if !slices.Contains(r.report.Notes, text) {
		r.report.Notes = append(r.report.Notes, text)
	}
}

// pass hands one item to the sink, if there is one.
func (r *reader) pass(item func() error) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	r.progress(memory.ImportProgress{Done: r.items, Total: r.total})
	if r.items++; r.sink == nil {
		return nil
	}
	return item()
}

func (r *reader) source(source Source) error {
	return r.pass(func() error { return r.sink.Source(source) })
}

// document passes on the whole file.
func (r *reader) document() error {
	return r.pass(func() error {
		data := make([]byte, r.file.Content.Size())
		if _, err := io.ReadFull(io.NewSectionReader(r.file.Content, 0, int64(len(data))), data); err != nil {
			return err
		}
		address := r.file.URL
		if address == "" {
			// A dropped file has only its name, which another may share.
			digest := sha256.Sum256(data)
			address = (&url.URL{Scheme: "file", Path: fmt.Sprintf("/imported/%x/%s", digest[:6], path.Base("/"+r.file.Name))}).String()
		}
		return r.sink.Document(address, withoutAdditions(r.file.Name, data))
	})
}

// withoutAdditions takes what Backstory added out of a chat that was saved as text.
func withoutAdditions(name string, data []byte) []byte {
	if len(data) > maxWholeBytes || isPDF(name, data) {
		return data
	}
	if text, err := extract.Decode(data); err == nil {
		if stripped := prompt.Strip(text); stripped != text {
			return []byte(stripped)
		}
	}
	return data
}

// pattern compiles on first use, since every start of the program, the relay's included, would pay for it.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
