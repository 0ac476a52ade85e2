package daemon

import (
	"context"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"backstory/internal/library"
	"backstory/internal/platform"
)

const (
	// The heap may outgrow what is live by half, or by maxGarbage if that is less.
	maxGCPercent, minGCPercent = 50, 15
	maxGarbage                 = 32 << 20
	// trimAfter is the pause in work after which spare memory is given back, if
	// the heap has grown by trimGrowth since the last time.
	trimAfter  = time.Second
	trimGrowth = 16 << 20
	// usualMapped is how much of the library's and the program's files may stay
	// mapped. A very large library, whose every search reads more, gets more.
	usualMapped = 76 << 20
)

// trimmer keeps the daemon small. Left alone, Go would keep the memory of a
// large request for minutes, and the system every page of the library ever read.
type trimmer struct {
	worked chan struct{}
}

func newTrimmer() trimmer {
	debug.SetGCPercent(maxGCPercent)
	t := trimmer{make(chan struct{}, 1)}
	t.noteCollections()
	return t
}

// noteWork asks for a look at the memory.
func (t trimmer) noteWork() {
	select {
	case t.worked <- struct{}{}:
	default:
	}
}

// noteCollections makes each collection count as work, which covers what no
// request causes without a timer that would wake an idle daemon.
func (t trimmer) noteCollections() {
	runtime.AddCleanup(new([32]byte), func(t trimmer) {
		t.noteWork()
		t.noteCollections()
	}, t)
}

// run trims until ctx ends.
func (t trimmer) run(ctx context.Context, opened *library.Library) {
	var held uint64 // as of the last trim
	percent := maxGCPercent
	quiet := time.NewTimer(trimAfter)
	for {
		if limit := max(usualMapped, liveBytes()*3/5); platform.MappedBytes() > limit {
			if opened.Shed(); platform.MappedBytes() > limit/2 {
				platform.ShedProgram()
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-t.worked:
			quiet.Reset(trimAfter)
			if next := gcPercent(); next != percent {
				percent = next
				debug.SetGCPercent(percent)
			}
		case <-quiet.C:
			if heldBytes() > held+trimGrowth {
				debug.FreeOSMemory()
				held = heldBytes()
			}
		}
	}
}

// gcPercent goes in steps of five, since each change stops the world.
func gcPercent() int {
	percent := 100 * maxGarbage / max(1, liveBytes())
	return int(min(maxGCPercent, max(minGCPercent, percent/5*5)))
}

func liveBytes() uint64 { return metric("/gc/heap/live:bytes") }

func heldBytes() uint64 {
	return metric("/memory/classes/total:bytes") - metric("/memory/classes/heap/released:bytes")
}

func metric(name string) uint64 {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}
