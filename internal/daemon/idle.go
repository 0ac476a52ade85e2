package daemon

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"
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

func (d *daemon) leaveWhenIdle(leaving context.Context, idle time.Duration) {
	for wait := idle; wait > 0; wait = idle - time.Since(*d.activity.last.Load()) {
		select {
		case <-leaving.Done():
			return
		case <-time.After(wait):
		}
		if d.activity.inFlight.Load() > 0 || d.library.Busy() {
			d.activity.touch()
		} else if time.Since(*d.activity.last.Load()) >= idle {
			if err := d.library.Maintain(); err != nil {
				slog.Error("purge or snapshot", "cause", err)
			}
			if d.activity.inFlight.Load() > 0 {
				d.activity.touch()
			}
		}
	}
	d.leave()
}
