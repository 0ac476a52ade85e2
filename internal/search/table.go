package search

import (
	"iter"
	"slices"
	"sync"
)

// table holds items by id in one slice, which a scan reads in order. It is safe
// for concurrent use, and the zero table is empty.
type table[T interface{ id() string }] struct {
	mu    sync.RWMutex
	items []T
	slots map[string]int
}

// Put adds an item, or replaces the one with its id.
func (t *table[T]) Put(item T) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if slot, ok := t.slots[item.id()]; ok {
		t.items[slot] = item
		return
	}
	if t.slots == nil {
		t.slots = map[string]int{}
	}
	t.slots[item.id()] = len(t.items)
	t.items = append(t.items, item)
}

// Delete removes an item, if it is there.
func (t *table[T]) Delete(id string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	slot, ok := t.slots[id]
	if !ok {
		return
	}
	last := len(t.items) - 1
	t.items[slot], t.slots[t.items[last].id()] = t.items[last], slot
	t.items = slices.Delete(t.items, last, last+1)
	delete(t.slots, id)
}

// Get returns an item, or the zero value.
func (t *table[T]) Get(id string) (item T) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if slot, ok := t.slots[id]; ok {
		item = t.items[slot]
	}
	return item
}

// Len counts the items.
func (t *table[T]) Len() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return len(t.items)
}

// All yields every item, in no order. The loop's body must not call back into the table.
func (t *table[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		t.mu.RLock()
		defer t.mu.RUnlock()
		slices.Values(t.items)(yield)
	}
}
