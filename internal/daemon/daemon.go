// Package daemon owns the one process that has a library open: its lifetime,
// its connections, and the dispatch of each request to the library.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"backstory/internal/library"
	"backstory/internal/platform"
)

const (
	// lockTimeout covers an earlier daemon that is still closing its library.
	lockTimeout = 45 * time.Second
	// drainTimeout is how long requests may run on once the daemon is leaving.
	drainTimeout = 10 * time.Second
)

type daemon struct {
	home     platform.Home
	library  *library.Library
	handlers map[string]handler
	pages    pageCache
	uploads  uploads
	activity activity
	leave    context.CancelFunc
}

// Run serves the library until ctx ends, a client asks it to stop, or it has had
// no request and no job for idle. It returns nil at once if another daemon
// serves this library.
func Run(ctx context.Context, home platform.Home, idle time.Duration) (err error) {
	if err := home.Create(); err != nil {
		return err
	}
	lock := flock.New(home.Lock())
	if held, err := acquire(ctx, home, lock); !held {
		return err
	}
	defer lock.Unlock()

	opened, err := library.Open(home)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	listener, err := home.Listen()
	if err != nil {
		return fmt.Errorf("listen for clients: %w", err)
	}

	leaving, leave := context.WithCancel(ctx)
	defer leave()
	d := &daemon{home: home, library: opened, leave: leave}
	d.handlers = d.routes()
	d.activity.touch()
	go d.leaveWhenIdle(leaving, idle)
	slog.Info("started", "version", platform.Version)
	d.serve(leaving, listener)
	slog.Info("stopped")
	return nil
}

// acquire waits for the lock, and gives up without an error once its holder answers.
func acquire(ctx context.Context, home platform.Home, lock *flock.Flock) (bool, error) {
	for deadline := time.Now().Add(lockTimeout); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if held, err := lock.TryLock(); held || err != nil {
			return held, err
		}
		if conn, err := home.Dial(); err == nil {
			return false, conn.Close()
		}
		if time.Now().After(deadline) {
			return false, fmt.Errorf("another process holds %s and does not answer: end it, then try again", home.Lock())
		}
	}
	return false, nil
}

// serve returns once leaving has ended and every started request is answered.
func (d *daemon) serve(leaving context.Context, listener net.Listener) {
	work, abandon := context.WithCancel(context.Background())
	defer abandon()
	context.AfterFunc(leaving, func() {
		listener.Close()
		time.AfterFunc(drainTimeout, abandon)
	})
	var connections sync.WaitGroup
	for leaving.Err() == nil {
		conn, err := listener.Accept()
		if err == nil {
			connections.Go(func() { d.serveConnection(leaving, work, conn) })
		} else if leaving.Err() == nil {
			slog.Error("accept a client", "cause", err)
			time.Sleep(100 * time.Millisecond)
		}
	}
	connections.Wait()
}
