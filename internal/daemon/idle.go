package daemon

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"backstory/internal/platform"
)

// activity tracks requests, not connections: a browser keeps its port open for hours.
type activity struct {
	inFlight atomic.Int64
	last     atomic.Pointer[time.Time]
}

func (a *activity) touch() { a.last.Store(new(time.Now())) }

func (a *activity) begin() (end func()) {
	a.inFlight.Add(1)
	return func() {
		a.touch()
		a.inFlight.Add(-1)
	}
}

// leaveWhenIdle unloads the model after a third of idle, and leaves after all of it.
func (d *daemon) leaveWhenIdle(leaving context.Context, idle time.Duration) {
	var restedAfter *time.Time
	for pause := idle / 3; sleep(leaving, pause); {
		quiet := d.quietFor()
		if pause = idle/3 - quiet; pause > 0 {
			continue
		}
		if last := d.activity.last.Load(); last != restedAfter {
			d.rest()
			restedAfter = last
		}
		// Looking in meanwhile catches a request that has loaded the model again.
		if pause = min(idle/3, idle-quiet); pause > 0 {
			continue
		}
		if err := d.library.Maintain(); err != nil {
			slog.Error("purge or snapshot", "cause", err)
		}
		if d.quietFor() >= idle {
			d.leave()
			return
		}
	}
}

// quietFor is the time since there was a request, or since a job was last seen.
func (d *daemon) quietFor() time.Duration {
	if d.activity.inFlight.Load() > 0 || d.library.Busy() {
		d.activity.touch()
	}
	return time.Since(*d.activity.last.Load())
}

func (d *daemon) rest() {
	d.library.Rest()
	d.library.Shed()
	debug.FreeOSMemory()
	platform.ShedProgram()
}

func sleep(ctx context.Context, duration time.Duration) (slept bool) {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}
