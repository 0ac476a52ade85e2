package client

import (
	"bufio"
	"io"
	"slices"
	"sync"

	"backstory/internal/platform"
	"backstory/internal/wire"
)

// forwarder carries requests to the daemon, connecting whenever it has to, and
// sees that each gets exactly one final reply, even if the daemon dies.
type forwarder struct {
	home    platform.Home
	connect func() (io.ReadWriteCloser, error)
	// deliver receives every reply frame.
	deliver func(reply wire.Reply, body []byte)

	unanswered sync.WaitGroup
	mu         sync.Mutex
	link       *link
}

type request struct {
	id   wire.RequestID
	body []byte
}

// link is one connection, with the requests that it has yet to answer.
type link struct {
	conn   io.ReadWriteCloser
	frames *wire.FrameWriter

	mu       sync.Mutex
	inFlight []*request
	ended    bool
}

func (f *forwarder) send(id wire.RequestID, body []byte) {
	f.unanswered.Add(1)
	f.forward(&request{id, body})
}

func (f *forwarder) forward(r *request) {
	var failed *link
	for range 3 {
		current, err := f.connected(failed)
		if err != nil {
			f.fail(r, &wire.Failure{Code: wire.DaemonFailed, Message: err.Error()})
			return
		}
		if current.add(r) {
			// A daemon never sees a frame that was not written whole, so such a
			// request is ours to retry, unless the reader has taken it over.
			if current.frames.Write(r.body) == nil || !current.take(func(other *request) bool { return other == r }) {
				return
			}
		}
		failed = current
	}
	f.fail(r, f.died())
}

// connected returns a link other than the one that failed.
func (f *forwarder) connected(failed *link) (*link, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.link == nil || f.link == failed {
		conn, err := f.connect()
		if err != nil {
			return nil, err
		}
		f.link = &link{conn: conn, frames: wire.NewFrameWriter(conn)}
		go f.readReplies(f.link)
	}
	return f.link, nil
}

func (f *forwarder) readReplies(l *link) {
	frames := bufio.NewReader(l.conn)
	for {
		var reply wire.Reply
		body, err := wire.ReadFrame(frames)
		if err == nil {
			reply, err = wire.ParseReply(body)
		}
		if goodbye := string(body) == wire.Goodbye; goodbye || err != nil {
			for _, r := range l.end() {
				if goodbye {
					f.forward(r)
				} else {
					f.fail(r, f.died())
				}
			}
			return
		}
		f.deliver(reply, body)
		if !reply.Partial && l.take(func(r *request) bool { return r.id == reply.ID }) {
			f.unanswered.Done()
		}
	}
}

func (f *forwarder) died() *wire.Failure {
	return &wire.Failure{
		Code:    wire.DaemonDied,
		Message: "the daemon stopped before it answered; try again, which restarts it. Its log is " + f.home.Log(),
	}
}

func (f *forwarder) fail(r *request, failure *wire.Failure) {
	f.deliver(wire.Reply{ID: r.id, Code: failure.Code, Error: failure.Message}, wire.EncodeFailure(r.id, failure))
	f.unanswered.Done()
}

func (f *forwarder) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.link != nil {
		f.link.conn.Close()
	}
}

func (l *link) add(r *request) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.ended {
		l.inFlight = append(l.inFlight, r)
	}
	return !l.ended
}

// take removes the oldest matching request, and reports whether there was one.
func (l *link) take(match func(*request) bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	at := slices.IndexFunc(l.inFlight, match)
	if at >= 0 {
		l.inFlight = slices.Delete(l.inFlight, at, at+1)
	}
	return at >= 0
}

// end closes the link and hands over its unanswered requests.
func (l *link) end() []*request {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conn.Close()
	unanswered := l.inFlight
	l.inFlight, l.ended = nil, true
	return unanswered
}
