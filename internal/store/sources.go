package store

import (
	"encoding/json"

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

// PutSource saves a source's record.
func (tx *Tx) PutSource(record SourceRecord) { tx.setJSON(sourcePrefix+record.ContextID, record) }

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
