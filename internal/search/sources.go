package search

import (
	"iter"

	"backstory/internal/keyword"
	"backstory/internal/store"
	"backstory/internal/vector"
)

// Parent is a source with the vectors that it has so far. Once in Sources it never changes.
type Parent struct {
	store.SourceRecord
	Vectors vector.Set
}

// Sources holds every source's record, and its vectors' signs, in memory. It is
// safe for concurrent use.
type Sources struct {
	keywords *keyword.Index
	// onDamage hears of an index that failed; the search goes on with what is left.
	onDamage func(error)
	rows     table[row]
}

// row repeats its parent's Vectors, so that a scan need not visit the parents.
type row struct {
	parent  *Parent
	vectors vector.Set
}

func (r row) id() string { return r.parent.ContextID }

// NewSources returns an empty view. The caller keeps keywords filled with each
// chunk, under its memory.ChunkID.
func NewSources(keywords *keyword.Index, onDamage func(error)) *Sources {
	return &Sources{keywords: keywords, onDamage: onDamage}
}

// Put adds a parent, or replaces the one with its id.
func (s *Sources) Put(parent *Parent) { s.rows.Put(row{parent, parent.Vectors}) }

// Delete removes a parent, if it is there.
func (s *Sources) Delete(id string) { s.rows.Delete(id) }

// Get returns a parent, or nil.
func (s *Sources) Get(id string) *Parent { return s.rows.Get(id).parent }

// All yields every parent, in no order. The loop's body must not call back into s.
func (s *Sources) All() iter.Seq[*Parent] {
	return func(yield func(*Parent) bool) {
		s.rows.All()(func(r row) bool { return yield(r.parent) })
	}
}
