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

	"backstory/internal/library"
	"backstory/internal/platform"
)

// drainTimeout is how long requests may run on once the daemon is leaving.
const drainTimeout = 10 * time.Second

type daemon struct {
	home     platform.Home
	library  *library.Library
	handlers map[string]handler
	pages    pageCache
	uploads  uploads
	activity activity
	trimmer  trimmer
	leave    context.CancelFunc
}

// Run serves the library until ctx ends, a client asks it to stop, or it has had
// no request and no job for idle. It returns nil at once if another daemon
// serves this library.
func Run(ctx context.Context, home platform.Home, idle time.Duration) (err error) {
	lock, err := acquire(ctx, home, func() bool {
		conn, err := home.Dial()
		return err == nil && conn.Close() == nil
	})
	if lock == nil {
		return err
	}
	defer lock.Close()

	trimmer := newTrimmer()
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
	d := &daemon{home: home, library: opened, trimmer: trimmer, leave: leave}
	d.handlers = d.routes()
	d.activity.touch()
	var idling sync.WaitGroup
	defer idling.Wait()
	idling.Go(func() { d.leaveWhenIdle(leaving, idle) })
	idling.Go(func() { trimmer.run(leaving, opened) })
	slog.Info("started", "version", platform.Version)
	d.serve(leaving, listener)
	slog.Info("stopped")
	return nil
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
