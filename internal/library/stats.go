package library

import (
	"backstory/internal/embed"
	"backstory/internal/memory"
)

// Stats counts what the library holds.
func (l *Library) Stats() memory.Stats {
	l.noticeModel()
	l.engineInUse.RLock() // not useEngine: a look at the counts wakes no model
	defer l.engineInUse.RUnlock()
	engine, stats := l.engine, memory.Stats{Gems: l.gems.Len(), Backend: "none"}
	pending, failed := l.queue.count()
	if stats.FailedJobs = failed; engine.model != nil {
		stats.Model, stats.Backend, stats.PendingJobs = engine.spec.ID, embed.Backend, pending
	}
	if l.catchingUp.Load() || l.repairingGems.Load() || l.vectors.repairing.Load() {
		stats.PendingJobs++
	}
	for parent := range l.sources.All() {
		if stats.PendingChunks += parent.Chunks - parent.Vectors.Len(); !parent.Cached {
			stats.Sources++
			stats.Chunks += parent.Chunks
		}
	}
	return stats
}

// Busy reports whether background work is under way.
func (l *Library) Busy() bool {
	return l.Stats().PendingJobs > 0 || l.summaries.count() > 0 || l.ModelStatus().State == memory.ModelDownloading
}
