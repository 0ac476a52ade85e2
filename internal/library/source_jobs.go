package library

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"

	"backstory/internal/memory"
	"backstory/internal/search"
	"backstory/internal/store"
	"backstory/internal/vector"
)

const (
	// chunkBatch is about how many chunks are embedded between two commits.
	chunkBatch = 64
	// maxAttempts bounds the tries in a row that make no progress.
	maxAttempts = 5
)

// embedding is one source's part in a step of the queue.
type embedding struct {
	parent *search.Parent
	job    store.Job
	// texts holds those of the chunks in keys. The first chunk's comes last if the
	// source needs a category and that chunk is not among them.
	texts []string
	keys  []memory.ChunkKey
	// categoryFrom is the first chunk's place in texts.
	categoryFrom int
	vectors      []vector.Keyed
	// category is set once the first chunk has a vector.
	category string
	err      error
}

// embedSources is the queue's job for sources: it embeds the next chunks of the
// sources at its head, and commits their vectors.
func (l *Library) embedSources(engine engine) (worked bool, err error) {
	batch, err := l.beginJobs()
	if len(batch) == 0 || err != nil {
		return false, err
	}
	var texts []string
	for _, e := range batch {
		if e.job.Failure == "" {
			e.err = l.chooseChunks(e)
			texts = append(texts, e.texts...)
		}
	}
	embeddings, err := engine.model.EmbedYielding(l.closing, texts, l.queue.yield)
	for _, e := range batch {
		if e.err = cmp.Or(e.err, err); e.err == nil {
			e.err, embeddings = e.take(engine, embeddings), embeddings[len(e.texts):]
		}
	}
	return true, l.finishJobs(engine, batch)
}

// beginJobs counts an attempt before it is made, so that a page that crashes
// the daemon cannot do so for ever.
func (l *Library) beginJobs() ([]*embedding, error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	var batch []*embedding
	for chunks := 0; chunks < chunkBatch; {
		id, job, ok := l.queue.jobAt(len(batch))
		// A job that failed before runs alone, and takes no other down with it.
		if !ok || len(batch) > 0 && (job.Attempts > 0 || batch[0].job.Attempts > 1) {
			break
		}
		if job.Attempts++; job.Attempts > maxAttempts {
			job.Failure = fmt.Sprintf("the daemon stopped %d times while embedding this source", maxAttempts)
		}
		parent := l.sources.Get(id)
		batch = append(batch, &embedding{parent: parent, job: job})
		chunks += max(1, parent.Chunks-parent.Vectors.Len())
	}
	if len(batch) == 0 {
		return nil, nil
	}
	return batch, l.store.Update(func(tx *store.Tx) {
		for _, e := range batch {
			tx.PutJob(e.parent.ContextID, e.job)
		}
	})
}

func (l *Library) chooseChunks(e *embedding) error {
	body, err := l.store.Body(e.parent.ContextID)
	if err != nil {
		return err
	}
	known := make(map[memory.ChunkKey]bool, e.parent.Vectors.Len())
	for key := range e.parent.Vectors.Keys() {
		known[key] = true
	}
	for _, c := range body.Chunks {
		if !known[c.Key] && len(e.keys) < chunkBatch {
			e.keys, e.texts = append(e.keys, c.Key), append(e.texts, body.IndexedText(e.parent.Title, c))
		}
	}
	if e.parent.Provisional && len(body.Chunks) > 0 && known[body.Chunks[0].Key] {
		e.categoryFrom, e.texts = len(e.texts), append(e.texts, body.IndexedText(e.parent.Title, body.Chunks[0]))
	}
	return nil
}

// take receives embeddings that start with those of the texts.
func (e *embedding) take(engine engine, embeddings [][]float32) error {
	for i, key := range e.keys {
		e.vectors = append(e.vectors, vector.Keyed{Key: key, Vector: vector.Quantize(embeddings[i])})
	}
	if !e.parent.Provisional || len(e.texts) == 0 {
		return nil
	}
	topics, err := engine.topics()
	if err == nil {
		e.category = topics.Classify(vector.Quantize(embeddings[e.categoryFrom]))
	}
	return err
}

// finishJobs commits a step. A source that was changed or deleted meanwhile has
// a new job or none, so what was made for it is dropped.
func (l *Library) finishJobs(engine engine, batch []*embedding) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	batch = slices.DeleteFunc(batch, func(e *embedding) bool { return l.sources.Get(e.parent.ContextID) != e.parent })
	err := l.store.Update(func(tx *store.Tx) {
		for _, e := range batch {
			e.settle(l.closing.Err() != nil)
			e.write(tx, engine.fingerprint())
		}
	})
	if err != nil {
		return err
	}
	for _, e := range batch {
		done := e.done()
		e.parent.Vectors = l.vectors.file.Add(e.parent.Vectors, e.vectors)
		if l.sources.Put(e.parent); done {
			l.queue.deleteJob(e.parent.ContextID)
		} else {
			// Going to the back keeps a long document from holding up short ones.
			l.queue.putJob(e.parent.ContextID, e.job)
		}
	}
	return nil
}

// settle works out the record and the job that follow from the step, in a copy of the parent.
func (e *embedding) settle(interrupted bool) {
	next := *e.parent
	if e.category != "" {
		next.Category, next.Provisional = e.category, false
	}
	e.parent = &next
	switch {
	case e.job.Failure != "":
	case e.err == nil || interrupted:
		e.job.Attempts = 0
	case e.job.Attempts >= maxAttempts:
		slog.Error("gave up embedding a source", "id", next.ContextID, "cause", e.err)
		e.job.Failure = e.err.Error()
	}
}

func (e *embedding) done() bool {
	return e.err == nil && e.parent.Vectors.Len()+len(e.vectors) >= e.parent.Chunks
}

func (e *embedding) write(tx *store.Tx, model string) {
	id := e.parent.ContextID
	if e.parent.Vectors.Len() == 0 {
		tx.DeleteVectors(id) // any that are there are another model's
	}
	tx.AddVectors(id, model, e.vectors)
	if e.category != "" {
		tx.PutSource(e.parent.SourceRecord)
	}
	if e.done() {
		tx.DeleteJob(id)
	} else {
		tx.PutJob(id, e.job)
	}
}

// RetrySource queues a source again whose embedding was given up.
func (l *Library) RetrySource(id string) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	if _, err := l.parent(id); err != nil {
		return err
	}
	return l.requeue(id)
}

// requeue does nothing unless the source's job has failed. The caller holds writing.
func (l *Library) requeue(id string) error {
	if l.queue.failure(id) == "" {
		return nil
	}
	if err := l.store.Update(func(tx *store.Tx) { tx.PutJob(id, store.Job{}) }); err != nil {
		return err
	}
	l.queue.putJob(id, store.Job{})
	return nil
}
