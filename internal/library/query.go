package library

import (
	"cmp"
	"context"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/vector"
)

const (
	defaultLimit = 10
	maxLimit     = 10_000
	// maxQueryBytes is far more than the model and BM25 read of a query.
	maxQueryBytes = 32 << 10
)

// Query is what searches over gems and over sources have in common.
type Query struct {
	Text string
	Mode memory.SearchMode
	// Limit is the most results to return; 0 asks for the default.
	Limit int
}

// prepare checks a query, and fills in its defaults.
func (q *Query) prepare(engine engine) error {
	err := cmp.Or(memory.CheckEnum("mode", q.Mode), checkLimit(q.Limit))
	q.Text = strings.TrimSpace(strings.ToValidUTF8(q.Text[:min(len(q.Text), maxQueryBytes)], ""))
	q.Limit = min(cmp.Or(q.Limit, defaultLimit), maxLimit)
	if err == nil && q.Text != "" && q.Mode == memory.Vector && engine.model == nil {
		return memory.Errorf(memory.ErrUnavailable,
			"vector search needs the embedding model, which is not loaded: `backstory status` says why")
	}
	return err
}

// embed returns a prepared query's vector, if its mode has a use for one.
func (q *Query) embed(ctx context.Context, engine engine) vector.Vector {
	if q.Text == "" || q.Mode == memory.Keyword {
		return vector.Vector{}
	}
	return vector.Quantize(engine.embed(ctx, q.Text))
}

func checkLimit(limit int) error {
	if limit < 0 {
		return memory.Errorf(memory.ErrInvalid, "limit must be a positive number, not %d", limit)
	}
	return nil
}
