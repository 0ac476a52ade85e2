package library

import (
	"log/slog"
	"slices"
	"sync/atomic"

	"backstory/internal/search"
	"backstory/internal/vector"
)

// chunkVectors is the index of one model's vectors. Only a holder of writing
// changes it.
type chunkVectors struct {
	file *vector.File
	// model is the fingerprint, and dims the length, of the vectors in file.
	model string
	dims  int
	// repairing is set while a damaged file is being rebuilt.
	repairing atomic.Bool
}

// loadVectors gives every parent the present engine's vectors: from the index
// if it was saved as the store now stands, and else from the store.
func (l *Library) loadVectors() error {
	l.vectors.file.Close()
	l.vectors.model, l.vectors.dims = l.engine.fingerprint(), l.engine.spec.Dims
	stamp, err := l.vectorsStamp()
	if err != nil {
		return err
	}
	dir, key := folder(*l.generation.Load(), chunkVectorsDir)
	file, sets, err := vector.Load(dir, key, l.vectors.dims, stamp)
	if err != nil {
		return l.rebuildVectors()
	}
	l.vectors.file = file
	return l.adoptVectors(sets)
}

func (l *Library) vectorsStamp() (string, error) {
	stamp, err := l.store.VectorsStamp()
	return l.vectors.model + " " + stamp, err
}

// rebuildVectors makes the index anew from the store. Searches meanwhile go by
// the old one's signs.
func (l *Library) rebuildVectors() error {
	l.vectors.file.Close()
	dir, key := folder(*l.generation.Load(), chunkVectorsDir)
	l.vectors.file = vector.Create(dir, key, l.vectors.dims)
	sets := map[string]vector.Set{}
	err := l.store.EachVectors(l.vectors.model, func(id string, vectors []vector.Keyed) {
		sets[id] = l.vectors.file.Add(sets[id], vectors)
	})
	if err != nil {
		l.vectors.file.Close() // which keeps a part from being saved as the whole
		return err
	}
	return l.adoptVectors(sets)
}

// adoptVectors hands the sets to their parents, and queues those that lack vectors.
func (l *Library) adoptVectors(sets map[string]vector.Set) error {
	jobs, err := l.store.Jobs()
	l.queue.clearJobs()
	for _, parent := range slices.Collect(l.sources.All()) {
		id := parent.ContextID
		l.sources.Put(&search.Parent{SourceRecord: parent.SourceRecord, Vectors: sets[id]})
		if job, queued := jobs[id]; queued || sets[id].Len() < parent.Chunks {
			l.queue.putJob(id, job)
		}
	}
	return err
}

// closeVectors saves the index for the next start, which can do without it.
func (l *Library) closeVectors() {
	if l.vectors.file == nil {
		return
	}
	defer l.vectors.file.Close()
	stamp, err := l.vectorsStamp()
	if err == nil {
		err = l.vectors.file.Save(stamp, func(yield func(string, vector.Set) bool) {
			for parent := range l.sources.All() {
				if !yield(parent.ContextID, parent.Vectors) {
					return
				}
			}
		})
	}
	if err != nil {
		slog.Warn("save the sources' vector index", "cause", err)
	}
}
