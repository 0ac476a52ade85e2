package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"backstory/internal/archive"
	"backstory/internal/memory"
)

// maxStrangers is how many values of no known shape may open a file that is an export after all.
const maxStrangers = 20

// fields holds the lower-case names of an object's fields.
type fields map[string]present

type present struct{}

func (*present) UnmarshalJSON([]byte) error { return nil }

func fieldsOf(value []byte) fields {
	var given fields
	_ = json.Unmarshal(value, &given) // anything but an object has no fields
	lower := make(fields, len(given))
	for name := range given {
		lower[strings.ToLower(name)] = present{}
	}
	return lower
}

// has reports whether any of the names is there.
func (f fields) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, ok := f[name]; return ok })
}

// readValue reads one value of a JSON file. The place names it in the report.
type readValue func(r *reader, place string, value []byte) error

// readerOf returns the reader for values of a shape, or nil.
func readerOf(f fields, value []byte) readValue {
	switch {
	case f.has("format") && f.has("version") && isArchiveHeader(value):
		return (*reader).readArchiveValue
	case f.has("mapping") && f.has("current_node", "conversation_id", "create_time", "title"):
		return (*reader).readChatGPT
	case f.has("chat_messages"):
		return (*reader).readClaudeChat
	case f.has("conversations_memory", "project_memories", "memory_files"):
		return (*reader).readClaudeMemories
	case f.has("uuid") && f.has("docs", "prompt_template"):
		return (*reader).readClaudeProject
	case f.has("data_files"):
		return (*reader).readClaudeManifest
	case f.has("content") && f.has("hsp", "has"):
		return (*reader).readDataGems
	case f.has("header") && f.has("title") && f.has("time"):
		return (*reader).readActivityRow
	case f.has("results", "memories") && isMem0Listing(value):
		return (*reader).readMem0Listing
	case f.has("memory") && f.has("id", "created_at", "categories"),
		f.has("content") && f.has("id") && f.has("state") && f.has("app", "categories", "created_at"):
		return (*reader).readMem0Value
	}
	return nil
}

// readJSON reads every value as the first that it recognises. One that does not
// fit fails alone, but JSON that is not well formed ends the import.
func (r *reader) readJSON(name string, text io.Reader) error {
	var read readValue
	var first fields
	// What fails before the shape is known counts only if one is found.
	var early memory.ImportCounts
	values := newValues(r.ctx, text)
	for number := 1; read != nil || number <= maxStrangers; number++ {
		value, err := values.next()
		place := strings.TrimPrefix(fmt.Sprintf("%s, item %d", path.Base("/"+name), number), "/, ")
		switch {
		case errors.Is(err, io.EOF) && read != nil:
			r.report.Add(early)
			return r.endActivity()
		case errors.Is(err, io.EOF):
			return unknownJSON(first, number-1)
		case errors.Is(err, errHugeValue) && values.inArray:
			early.Fail(place, err)
			continue
		case err != nil:
			return err
		}
		if read == nil {
			shape := fieldsOf(value)
			if number == 1 {
				first = shape
			}
			if read = readerOf(shape, value); read == nil {
				early.Fail(place, errors.New("it lacks the fields that the other items have"))
				continue
			}
		}
		if err := read(r, place, value); err != nil {
			return err
		}
	}
	return unknownJSON(first, maxStrangers)
}

var errEmptyList = memory.Errorf(errUnknown, "the JSON is an empty list, with nothing to import")

func unknownJSON(first fields, count int) error {
	if count == 0 {
		return errEmptyList
	}
	names := slices.Sorted(maps.Keys(first))
	shape := ""
	if len(names) > 0 {
		shape = fmt.Sprintf(" (with the fields %.200s)", strings.Join(names[:min(len(names), 8)], ", "))
	}
	return memory.Errorf(errUnknown, "the JSON has an unknown shape%s; Backstory reads its own archive, "+
		"and the exports of ChatGPT, Claude, Gemini, Data Gems, mem0 and OpenMemory", shape)
}

// decode fills into, or counts the value as failed.
func (r *reader) decode(place string, value []byte, into any) bool {
	err := json.Unmarshal(value, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		kind, _, _ := strings.Cut(mismatch.Value, " ")
		if err = fmt.Errorf("its %s is an unexpected %s", strings.ToLower(mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]), kind); mismatch.Field == "" {
			err = fmt.Errorf("it is a JSON %s, not an object", kind)
		}
	}
	if err != nil {
		r.report.Fail(place, err)
	}
	return err == nil
}

func isArchiveHeader(value []byte) bool {
	var header struct{ Format string }
	return json.Unmarshal(value, &header) == nil && header.Format == archive.Format
}

func (r *reader) readArchiveValue(place string, value []byte) error {
	r.found("Backstory archive")
	var element struct {
		archive.Header
		archive.Record
	}
	err := json.Unmarshal(value, &element)
	switch {
	case element.Format == archive.Format:
		return element.Check()
	case err != nil || element.Type == "" || element.Data == nil:
		return memory.Errorf(memory.ErrDamaged, "the archive is damaged: %s is not a record with a type and data", place)
	}
	return r.pass(func() error { return r.sink.Record(element.Record) })
}
