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
	for d.awaitQuiet(leaving, idle/3) {
		d.rest()
		if !d.staysQuiet(leaving, idle/3, idle) {
			continue
		}
		if err := d.library.Maintain(); err != nil {
			slog.Error("purge or snapshot", "cause", err)
		}
		if d.quietFor() >= idle {
			d.leave()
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

// awaitQuiet returns once it has been quiet for so long, or false on leaving.
func (d *daemon) awaitQuiet(leaving context.Context, long time.Duration) bool {
	for quiet := d.quietFor(); quiet < long; quiet = d.quietFor() {
		if !sleep(leaving, long-quiet) {
			return false
		}
	}
	return leaving.Err() == nil
}

// staysQuiet reports whether a quiet that has lasted a step goes on for so long.
func (d *daemon) staysQuiet(leaving context.Context, step, long time.Duration) bool {
	since := d.activity.last.Load()
	for quiet := d.quietFor(); d.activity.last.Load() == since; quiet = d.quietFor() {
		if quiet >= long {
			return true
		}
		if !sleep(leaving, min(step, long-quiet)) {
			break
		}
	}
	return false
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
