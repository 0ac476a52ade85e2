package daemon

import (
	"bufio"
	"context"
	"errors"
	"net"
	"os"
	"sync"
	"time"

	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/wire"
)

// maxInFlight is how many of a connection's requests run at once. The rest wait
// unread, so that a flood costs no memory.
const maxInFlight = 64

// connection is one client's stream of requests.
type connection struct {
	frames  *wire.FrameWriter
	cancels sync.Map // wire.RequestID to context.CancelFunc
}

// serveConnection answers requests until the client goes or leaving ends.
// Requests run under work, which outlasts leaving.
func (d *daemon) serveConnection(leaving, work context.Context, conn net.Conn) {
	defer conn.Close()
	// Neither a silent client nor one that stopped reading may hold the daemon.
	defer context.AfterFunc(leaving, func() {
		_ = conn.SetReadDeadline(time.Now())
		_ = conn.SetWriteDeadline(time.Now().Add(2 * drainTimeout))
	})()
	work, cancelAll := context.WithCancel(work)
	defer cancelAll()

	c := &connection{frames: wire.NewFrameWriter(conn)}
	hello, _ := wire.Marshal(wire.Hello{Version: platform.Version, PID: os.Getpid()})
	c.send(hello)

	var running sync.WaitGroup
	slots := make(chan struct{}, maxInFlight)
	for input := bufio.NewReader(conn); leaving.Err() == nil; {
		body, err := wire.ReadFrame(input)
		if errors.Is(err, memory.ErrTooLarge) {
			c.send(wire.EncodeFailure("", err))
			continue
		}
		if err != nil {
			break
		}
		request, err := wire.ParseRequest(body)
		if err != nil {
			c.send(wire.EncodeFailure(request.ID, err))
			continue
		}
		if request.Action == wire.Cancel.Name { // it takes no slot, since it is what frees one
			c.send(d.answer(work, &call{request, body, c}))
			continue
		}
		slots <- struct{}{}
		end := d.activity.begin()
		ctx, cancel := context.WithCancel(work)
		c.cancels.Store(request.ID, cancel)
		running.Go(func() {
			c.send(d.answer(ctx, &call{request, body, c}))
			c.cancels.Delete(request.ID)
			cancel()
			end()
			d.trimmer.noteWork()
			<-slots
		})
	}
	if leaving.Err() == nil {
		cancelAll()
	}
	running.Wait()
	c.send([]byte(wire.Goodbye))
}

// send drops a frame that cannot be written: the client has gone.
func (c *connection) send(body []byte) { _ = c.frames.Write(body) }

func (c *connection) cancel(id wire.RequestID) {
	if cancel, ok := c.cancels.Load(id); ok {
		cancel.(context.CancelFunc)()
	}
}
