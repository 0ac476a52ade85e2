package vector

import (
	"iter"
	"slices"

	"backstory/internal/memory"
)

// Set is one source's vectors: their signs in memory, and their values in a
// File. It never changes, and the zero Set is empty.
type Set struct {
	entries []entry
	file    *File
}

// entry fills one cache line.
type entry struct {
	signs signs
	key   memory.ChunkKey
	row   uint64
}

// Len counts the vectors.
func (s Set) Len() int { return len(s.entries) }

// Keys yields the chunks that have a vector.
func (s Set) Keys() iter.Seq[memory.ChunkKey] {
	return func(yield func(memory.ChunkKey) bool) {
		for i := range s.entries {
			if !yield(s.entries[i].key) {
				return
			}
		}
	}
}

// Distance is that of the chunk whose signs are nearest to the probe's.
func (s Set) Distance(p *Probe) int { return p.least(s.entries) }

// Cosines visits the chunks nearest by their signs, at least count of them, and
// those that are named, in a sorted list. Where the file cannot give a vector, the cosine is
// estimated, and the error says if that is for damage.
func (s Set) Cosines(p *Probe, count int, named []memory.ChunkKey, visit func(memory.ChunkKey, float32)) (err error) {
	chosen := s.entries
	if len(chosen) > count {
		chosen = s.nearest(p, count, named)
	}
	for len(chosen) > 0 {
		run := 1
		for run < min(len(chosen), rowsPerRead) && chosen[run].row == chosen[0].row+uint64(run) {
			run++
		}
		read, readErr := s.file.read(chosen[0].row, run, func(i int, v Vector) { visit(chosen[i].key, Cosine(p.vector, v)) })
		for _, unread := range chosen[read:run] {
			visit(unread.key, p.Estimate(p.distance(&unread.signs)))
		}
		if chosen = chosen[run:]; readErr != nil {
			err = readErr
		}
	}
	return err
}

// nearest keeps the entries' order, so that neighbours are read together.
func (s Set) nearest(p *Probe, count int, named []memory.ChunkKey) (chosen []entry) {
	distances := make([]uint16, len(s.entries))
	cutoff := NewCutoff(count)
	for i := range s.entries {
		distance := p.least(s.entries[i : i+1])
		if distances[i] = uint16(distance); cutoff.Admits(distance) {
			cutoff.Add(distance)
		}
	}
	for i, distance := range distances {
		if _, isNamed := slices.BinarySearch(named, s.entries[i].key); isNamed || cutoff.Admits(int(distance)) {
			chosen = append(chosen, s.entries[i])
		}
	}
	return chosen
}

// Cutoff tracks the least distance that admits a number of those added so far,
// in constant time for each. Ties are admitted too.
type Cutoff struct {
	wanted, admitted, limit int
	counts                  [MaxDistance + 1]int32
}

// NewCutoff returns one that admits everything until it has seen wanted distances.
func NewCutoff(wanted int) Cutoff { return Cutoff{wanted: max(1, wanted), limit: MaxDistance} }

// Admits reports whether a distance is among the least.
func (c *Cutoff) Admits(distance int) bool { return distance <= c.limit }

// Add counts a distance that is admitted.
func (c *Cutoff) Add(distance int) {
	c.counts[distance]++
	for c.admitted++; c.admitted-int(c.counts[c.limit]) >= c.wanted; c.limit-- {
		c.admitted -= int(c.counts[c.limit])
	}
}
