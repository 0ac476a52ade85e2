package store

import "backstory/internal/memory"

// APIKey is a language model's key, with the only place that it may be sent to.
type APIKey struct {
	Provider memory.LLMProvider `json:"provider"`
	Address  string             `json:"address"`
	Secret   string             `json:"secret"`
}

// APIKey returns the saved key, which is zero if there is none.
func (s *Store) APIKey() (key APIKey, err error) {
	_, err = s.getJSON(apiKeyKey, &key)
	return key, err
}

// PutAPIKey replaces the saved key. One without a secret removes it.
func (tx *Tx) PutAPIKey(key APIKey) {
	if key.Secret == "" {
		tx.forget(apiKeyKey)
	} else {
		tx.setJSON(apiKeyKey, key)
	}
}

// SummaryFailure is why a page kept its local summary, with the model that was asked.
type SummaryFailure struct {
	memory.LLMFailure
	Address string `json:"address"`
	Model   string `json:"model"`
}

// SummaryFailure returns the recorded failure, or nil.
func (s *Store) SummaryFailure() (failure *SummaryFailure, err error) {
	_, err = s.getJSON(summaryFailureKey, &failure)
	return failure, err
}

// PutSummaryFailure records a failure, or clears it for nil.
func (tx *Tx) PutSummaryFailure(failure *SummaryFailure) {
	if failure == nil {
		tx.delete(summaryFailureKey)
	} else {
		tx.setJSON(summaryFailureKey, failure)
	}
}
