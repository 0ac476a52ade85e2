package daemon

import (
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

const (
	// gcPercent trades a little CPU for a heap that stays near what is live.
	gcPercent = 50
	// trimAfter is the pause in requests after which spare memory is given back,
	// if the heap has grown by trimGrowth since the last time.
	trimAfter  = time.Second
	trimGrowth = 16 << 20
)

// trimmer gives back the memory of a large request. Go would keep it for
// minutes in a process that has fallen quiet.
type trimmer struct {
	timer    *time.Timer
	baseline atomic.Uint64
}

func newTrimmer() *trimmer {
	debug.SetGCPercent(gcPercent)
	t := &trimmer{}
	t.timer = time.AfterFunc(trimAfter, func() {
		if heldBytes() > t.baseline.Load()+trimGrowth {
			debug.FreeOSMemory()
			t.baseline.Store(heldBytes())
		}
	})
	return t
}

func (t *trimmer) postpone() { t.timer.Reset(trimAfter) }

func heldBytes() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
