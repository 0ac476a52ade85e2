package library

import (
	"log/slog"
	"sync/atomic"
	"time"
)

// retryDelay follows a failure of the store.
const retryDelay = 5 * time.Second

// work empties the queue whenever it is woken, until the library closes.
func (l *Library) work() {
	for l.closing.Err() == nil {
		worked, err := l.step()
		if worked && err == nil {
			continue
		}
		var retry <-chan time.Time
		wake := l.queue.wake
		if err != nil && l.closing.Err() == nil {
			slog.Error("background work", "cause", err)
			retry, wake = time.After(retryDelay), nil
		}
		select {
		case <-l.closing.Done():
		case <-wake:
		case <-retry:
		}
	}
}

// step does a moment's work, if there is any.
func (l *Library) step() (worked bool, err error) {
	engine, release := l.useEngine()
	defer release()
	if engine.model == nil {
		return false, nil
	}
	if ids := l.queue.nextGems(); len(ids) > 0 {
		return true, l.describeGems(engine, ids)
	}
	return l.embedSources(engine)
}

// repair rebuilds a damaged index in the background, holding writing, unless
// running says that this is under way.
func (l *Library) repair(index string, running *atomic.Bool, cause error, rebuild func() error) {
	if !running.CompareAndSwap(false, true) {
		return
	}
	slog.Warn("rebuilding "+index, "cause", cause)
	l.background.Go(func() {
		l.writing.Lock()
		defer l.writing.Unlock()
		defer running.Store(false)
		if err := rebuild(); err != nil {
			slog.Error("rebuild "+index, "cause", err)
		}
	})
}
