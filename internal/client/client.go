package client

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"sync"
	"sync/atomic"

	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/wire"
)

// Client makes typed calls, from any number of goroutines.
type Client struct {
	daemon  *forwarder
	lastID  atomic.Int64
	waiting sync.Map // wire.RequestID to func(wire.Reply, []byte)
}

// Dial returns a client of the library's daemon, which its first call starts.
func Dial(home platform.Home) *Client {
	return newClient(home, func() (io.ReadWriteCloser, error) { return connect(home) })
}

// DialThrough returns a client that speaks as a browser does: it runs the
// command that newHost returns, and uses its standard input and output.
func DialThrough(home platform.Home, newHost func() *exec.Cmd) *Client {
	return newClient(home, func() (io.ReadWriteCloser, error) { return StartPort(newHost()) })
}

func newClient(home platform.Home, connect func() (io.ReadWriteCloser, error)) *Client {
	c := &Client{}
	c.daemon = &forwarder{home: home, connect: connect, deliver: func(reply wire.Reply, body []byte) {
		if receive, ok := c.waiting.Load(reply.ID); ok {
			receive.(func(wire.Reply, []byte))(reply, body)
		}
	}}
	return c
}

// Close ends the connection, which cancels what is still in flight.
func (c *Client) Close() { c.daemon.close() }

// Call sends a request and returns its whole reply, with all pages joined. A
// refusal is a *wire.Failure.
func Call[Params, Reply any](ctx context.Context, c *Client, action wire.Action[Params, Reply], params Params) (Reply, error) {
	return Stream(ctx, c, action, params, nil)
}

// Stream is Call, and passes each partial frame to onPartial as it comes.
func Stream[Params, Reply any](
	ctx context.Context, c *Client, action wire.Action[Params, Reply], params Params, onPartial func(frame []byte),
) (Reply, error) {
	var reply Reply
	var pages [][]byte
	for cursor := ""; cursor != "" || pages == nil; {
		envelope, page, err := c.roundTrip(ctx, wire.Request{Action: action.Name, Cursor: cursor}, params, onPartial)
		if err != nil {
			return reply, err
		}
		pages, cursor = append(pages, page), envelope.Cursor
	}
	whole, err := wire.JoinPages(pages, action.Paged)
	if err == nil {
		err = json.Unmarshal(whole, &reply)
	}
	if err != nil {
		return reply, fmt.Errorf("read the reply to %s: %w", action.Name, err)
	}
	return reply, nil
}

func (c *Client) roundTrip(ctx context.Context, request wire.Request, params any, onPartial func([]byte)) (wire.Reply, []byte, error) {
	var reply wire.Reply
	var page []byte
	request.ID = c.nextID()
	body, err := wire.Encode(request, params)
	if err != nil {
		return reply, nil, err
	}
	if len(body) > wire.MaxRequest {
		return reply, nil, memory.Errorf(memory.ErrTooLarge, "a request holds up to 64 MiB, and this one has %d bytes", len(body))
	}
	answered := make(chan struct{})
	c.waiting.Store(request.ID, func(envelope wire.Reply, frame []byte) {
		if !envelope.Partial {
			reply, page = envelope, frame
			close(answered)
		} else if onPartial != nil {
			onPartial(frame)
		}
	})
	defer c.waiting.Delete(request.ID)
	c.daemon.send(request.ID, body)

	select {
	case <-ctx.Done():
		cancel := wire.Request{ID: c.nextID(), Action: wire.Cancel.Name}
		if body, err := wire.Encode(cancel, wire.CancelParams{Target: request.ID}); err == nil {
			c.daemon.send(cancel.ID, body)
		}
		return wire.Reply{}, nil, ctx.Err()
	case <-answered:
	}
	if !reply.Success {
		return reply, nil, &wire.Failure{Code: reply.Code, Message: reply.Error}
	}
	return reply, page, nil
}

func (c *Client) nextID() wire.RequestID {
	return wire.RequestID(strconv.FormatInt(c.lastID.Add(1), 10))
}
