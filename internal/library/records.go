package library

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"backstory/internal/archive"
	"backstory/internal/memory"
	"backstory/internal/store"
)

const (
	gemRecord = "gem"
	// maxSmallField bounds the text around a source's own, which every listing repeats.
	maxSmallField = 64 << 10
)

// recordType is one type of record in an archive.
type recordType struct {
	name   string
	export func(l *Library, write func(data any) error) error
	// restore counts the record in the run's report, or returns why it is not usable.
	restore func(r *importRun, data json.RawMessage) error
}

// recordTypes lists all that an archive holds, in its order. Settings come
// first, since their model decides how sources are chunked.
func recordTypes() []recordType {
	return []recordType{
		{
			"settings",
			func(l *Library, write func(any) error) error { return write(l.Settings()) },
			(*importRun).restoreSettings,
		},
		{
			gemRecord,
			func(l *Library, write func(any) error) error { return exportEach(l.gemsOldestFirst(), write) },
			decoded((*importRun).restoreGem),
		},
		{"source", (*Library).exportSources, decoded((*importRun).restoreSource)},
		{"preset", exportMap((*store.Store).Presets), decoded((*importRun).restoreBundle)},
		{"bundle", exportMap((*store.Store).Bundles), decoded((*importRun).restoreBundle)},
		{"receipt", (*Library).exportReceipts, decoded((*importRun).restoreReceipt)},
		{"proposal", exportMap((*store.Store).Proposals), decoded((*importRun).restoreProposal)},
	}
}

func decoded[T any](restore func(*importRun, T) error) func(*importRun, json.RawMessage) error {
	return func(r *importRun, data json.RawMessage) error {
		var record T
		if err := decodeRecord(data, &record); err != nil {
			return err
		}
		return restore(r, record)
	}
}

func decodeRecord(data json.RawMessage, into any) error {
	if err := json.Unmarshal(data, into); err != nil {
		return memory.Errorf(memory.ErrDamaged, "the record is damaged: %w", err)
	}
	return nil
}

// Record implements importer.Sink. What the library already has is never overwritten.
func (r *importRun) Record(record archive.Record) error {
	for _, t := range recordTypes() {
		if t.name == record.Type {
			return r.settle("a "+t.name+" record", t.restore(r, record.Data))
		}
	}
	r.report.Skip(record.Type, "a type of record that needs a newer Backstory")
	return nil
}

// restoreSettings leaves a library that is in use as its owner set it.
func (r *importRun) restoreSettings(data json.RawMessage) error {
	var restored memory.Settings
	own, err := json.Marshal(r.Settings())
	if err = cmp.Or(err, decodeRecord(own, &restored), decodeRecord(data, &restored)); err != nil {
		return err
	}
	switch archived, _ := json.Marshal(restored); {
	case bytes.Equal(archived, own):
		r.report.SkipPresent("settings")
		return nil
	case !r.wasEmpty:
		r.report.Skip("settings", "settings are restored only into an empty library")
		return nil
	}
	// An archive may be someone else's, and must not start sending anything.
	restored.LLM.Answers, restored.LLM.Planner, restored.LLM.Summaries = false, false, false
	apply := func(settings *memory.Settings) error {
		*settings = restored
		return nil
	}
	if err := r.UpdateSettings(apply); err != nil {
		// The other machine's model may be out of reach, which need not cost the rest.
		restored.Model, restored.ModelFolder = r.Settings().Model, r.Settings().ModelFolder
		if err := r.UpdateSettings(apply); err != nil {
			return err
		}
		r.report.Notes = append(r.report.Notes, fmt.Sprintf("The archive's embedding model was not taken over: %v.", err))
	}
	if restored.LLM.Provider != memory.NoProvider {
		r.report.Notes = append(r.report.Notes, fmt.Sprintf("The archive names a language model (%s), which is left switched off. "+
			"To use it, enter its key if it needs one, and turn it on in Settings.", strings.TrimSpace(string(restored.LLM.Provider)+" "+restored.LLM.BaseURL)))
	}
	r.report.Imported++
	return nil
}

// plainID reports whether an id from outside is fit for a key.
func plainID(id string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return id != "" && len(id) <= 64 && strings.Trim(id, allowed) == ""
}
