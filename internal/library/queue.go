package library

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"backstory/internal/store"
)

const (
	gemBatch = 32
	// maxYield keeps a steady stream of queries from starving the queue.
	maxYield = 100 * time.Millisecond
)

// queue is the embedding work that is waiting. It is rebuilt from the store at
// every start: a gem waits if its profile is not the present engine's, and a
// source if it has a job or lacks vectors. Only a holder of writing changes it.
type queue struct {
	wake    chan struct{}
	queries atomic.Int32

	mu   sync.Mutex
	gems map[string]bool
	jobs map[string]store.Job
	// order holds the ids of the jobs that have not failed.
	order []string
}

func newQueue() queue {
	return queue{wake: make(chan struct{}, 1), gems: map[string]bool{}, jobs: map[string]store.Job{}}
}

func (q *queue) count() (pending, failed int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.gems) + len(q.order), len(q.jobs) - len(q.order)
}

// putJob sets a source's one job, at the back of the queue unless it has failed.
func (q *queue) putJob(id string, job store.Job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.dropJob(id)
	if q.jobs[id] = job; job.Failure == "" {
		q.order = append(q.order, id)
		nudge(q.wake)
	}
}

func (q *queue) deleteJob(id string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.dropJob(id)
}

func (q *queue) clearJobs() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.jobs, q.order = map[string]store.Job{}, nil
}

func (q *queue) dropJob(id string) {
	if job, ok := q.jobs[id]; ok && job.Failure == "" {
		at := slices.Index(q.order, id)
		q.order = slices.Delete(q.order, at, at+1)
	}
	delete(q.jobs, id)
}

// jobAt returns the job at a place in the queue, if it is that long.
func (q *queue) jobAt(place int) (id string, job store.Job, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if place >= len(q.order) {
		return "", job, false
	}
	return q.order[place], q.jobs[q.order[place]], true
}

// failure says why a source's job was given up, and is empty if it was not.
func (q *queue) failure(id string) string {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.jobs[id].Failure
}

func (q *queue) setGem(id string, waiting bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !waiting {
		delete(q.gems, id)
		return
	}
	q.gems[id] = true
	nudge(q.wake)
}

// nudge wakes the goroutine that waits on a channel, now or when it next looks.
func nudge(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// nextGems returns some waiting gems, which stay queued until they are saved.
func (q *queue) nextGems() []string {
	q.mu.Lock()
	defer q.mu.Unlock()
	var ids []string
	for id := range q.gems {
		if ids = append(ids, id); len(ids) == gemBatch {
			break
		}
	}
	return ids
}

// overtake holds background work back until done is called.
func (q *queue) overtake() (done func()) {
	q.queries.Add(1)
	return func() { q.queries.Add(-1) }
}

// yield waits for the queries under way. It is called before each text.
func (q *queue) yield() {
	for start := time.Now(); q.queries.Load() > 0 && time.Since(start) < maxYield; {
		time.Sleep(time.Millisecond)
	}
}
