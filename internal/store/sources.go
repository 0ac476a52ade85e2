package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"sync"

	"github.com/klauspost/compress/zstd"

	"backstory/internal/memory"
)

// SourceRecord is a source with what spares work on a revisit.
type SourceRecord struct {
	memory.Source
	// Input is a digest of the page as it was submitted, before extraction.
	Input string `json:"input,omitempty"`
	// Provisional marks a category that came from words alone, until the first
	// chunk is embedded.
	Provisional bool `json:"provisional,omitempty"`
}

// Job is a source's place in the queue.
type Job struct {
	// Attempts counts the tries since it last made progress, including one under way.
	Attempts int    `json:"attempts,omitempty"`
	Failure  string `json:"failure,omitempty"`
}

// Options this plain cannot fail.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(2))
		return decoder
	})
)

// PutSource saves a source's record.
func (tx *Tx) PutSource(record SourceRecord) { tx.setJSON(sourcePrefix+record.ContextID, record) }

// PutBody saves a source's text and chunks.
func (tx *Tx) PutBody(id string, body memory.Body) {
	layout, err := json.Marshal(body)
	tx.err = errors.Join(tx.err, err)
	tx.set(bodyPrefix+id, compressor().EncodeAll(append(append(layout, '\n'), body.Text...), nil))
}

// PutJob queues a source, or updates its job.
func (tx *Tx) PutJob(id string, job Job) { tx.setJSON(jobPrefix+id, job) }

// DeleteJob takes a source off the queue.
func (tx *Tx) DeleteJob(id string) { tx.delete(jobPrefix + id) }

// DeleteSource removes a source with its body, vectors and job.
func (tx *Tx) DeleteSource(id string) {
	tx.forget(sourcePrefix + id)
	tx.delete(bodyPrefix + id)
	tx.DeleteVectors(id)
	tx.DeleteJob(id)
}

// PutSequence numbers a change to sources' text, so that the keyword index can
// tell whether it has seen them all.
func (tx *Tx) PutSequence(sequence uint64) { tx.setJSON(sequenceKey, sequence) }

// Sequence returns the number of the last change.
func (s *Store) Sequence() (sequence uint64, err error) {
	_, err = s.getJSON(sequenceKey, &sequence)
	return sequence, err
}

// Sources returns every source's record, in the order of their ids.
func (s *Store) Sources() (records []*SourceRecord, err error) {
	err = s.scan(sourcePrefix, func(_ string, value []byte) error {
		records = append(records, new(SourceRecord))
		return json.Unmarshal(value, records[len(records)-1])
	})
	return records, err
}

// Jobs returns the queue, by source id.
func (s *Store) Jobs() (map[string]Job, error) { return scanJSON[Job](s, jobPrefix) }

// Body returns a source's text and chunks, or memory.ErrNotFound or memory.ErrDamaged.
func (s *Store) Body(id string) (memory.Body, error) {
	var body memory.Body
	key, damaged := bodyPrefix+id, false
	found, err := s.get(key, func(value []byte) error {
		if damaged = lost(key, value); damaged {
			return nil
		}
		data, err := decompressor().DecodeAll(value, nil)
		if err != nil {
			return err
		}
		layout, text, _ := bytes.Cut(data, []byte{'\n'})
		body.Text = string(text)
		return json.Unmarshal(layout, &body)
	})
	if damaged {
		err = errLost(key)
	} else if err == nil && !found {
		err = memory.NoSuchSource(id)
	}
	return body, err
}
