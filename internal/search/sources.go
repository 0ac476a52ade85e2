package search

import (
	"iter"
	"slices"
	"sync"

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

	mu      sync.RWMutex
	slots   map[string]int
	parents []*Parent
	// sets repeats the parents' Vectors, so that a scan need not visit the parents.
	sets []vector.Set
}

// NewSources returns an empty view. The caller keeps keywords filled with each
// chunk, under its memory.ChunkID.
func NewSources(keywords *keyword.Index, onDamage func(error)) *Sources {
	return &Sources{keywords: keywords, onDamage: onDamage, slots: map[string]int{}}
}

// Put adds a parent, or replaces the one with its id.
func (s *Sources) Put(parent *Parent) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slot, ok := s.slots[parent.ContextID]; ok {
		s.parents[slot], s.sets[slot] = parent, parent.Vectors
		return
	}
	s.slots[parent.ContextID] = len(s.parents)
	s.parents, s.sets = append(s.parents, parent), append(s.sets, parent.Vectors)
}

// Delete removes a parent, if it is there.
func (s *Sources) Delete(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	slot, ok := s.slots[id]
	if !ok {
		return
	}
	last := len(s.parents) - 1
	s.parents[slot], s.sets[slot] = s.parents[last], s.sets[last]
	s.slots[s.parents[slot].ContextID] = slot
	s.parents, s.sets = slices.Delete(s.parents, last, last+1), slices.Delete(s.sets, last, last+1)
	delete(s.slots, id)
}

// Get returns a parent, or nil.
func (s *Sources) Get(id string) *Parent {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if slot, ok := s.slots[id]; ok {
		return s.parents[slot]
	}
	return nil
}

// All yields every parent, in no order. The loop's body must not call back into s.
func (s *Sources) All() iter.Seq[*Parent] {
	return func(yield func(*Parent) bool) {
		s.mu.RLock()
		defer s.mu.RUnlock()
		slices.Values(s.parents)(yield)
	}
}
