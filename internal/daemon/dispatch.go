package daemon

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"backstory/internal/wire"
)

// call is one request on its connection.
type call struct {
	wire.Request
	body       []byte
	connection *connection
}

// sendPartial sends fields in a frame that comes before the request's reply.
func (c *call) sendPartial(fields any) {
	if frame, err := wire.Encode(wire.Reply{ID: c.ID, Success: true, Partial: true}, fields); err == nil && len(frame) <= wire.MaxReply {
		c.connection.send(frame)
	}
}

// handler runs one action, and returns its reply's fields.
type handler struct {
	name, paged string
	run         func(context.Context, *call) (any, error)
}

// route binds an action to the function that answers it.
func route[Params, Reply any](action wire.Action[Params, Reply], run func(context.Context, Params) (Reply, error)) handler {
	return routeCall(action, func(ctx context.Context, _ *call, params Params) (Reply, error) { return run(ctx, params) })
}

// routeCall is route for an action that needs its connection.
func routeCall[Params, Reply any](action wire.Action[Params, Reply], run func(context.Context, *call, Params) (Reply, error)) handler {
	return handler{action.Name, action.Paged, func(ctx context.Context, c *call) (any, error) {
		params, err := wire.DecodeParams[Params](c.body)
		if err != nil {
			return nil, err
		}
		return run(ctx, c, params)
	}}
}

// answer returns a request's final frame.
func (d *daemon) answer(ctx context.Context, c *call) []byte {
	start := time.Now()
	h, known := d.handlers[c.Action]
	frame, err := d.dispatch(ctx, h, known, c)
	if err == nil {
		slog.Debug("answered", "action", h.name, "took", time.Since(start))
		return frame
	}
	// Only an internal failure is logged in full: the others may quote the user.
	if code := wire.AsFailure(err).Code; code == wire.Internal {
		slog.Error("failed", "action", h.name, "cause", err)
	} else {
		slog.Debug("refused", "action", h.name, "code", code)
	}
	return wire.EncodeFailure(c.ID, err)
}

func (d *daemon) dispatch(ctx context.Context, h handler, known bool, c *call) (frame []byte, err error) {
	if !known {
		return nil, &wire.Failure{
			Code:    wire.UnknownAction,
			Message: fmt.Sprintf("unknown action %.80q: check its spelling, or update the Backstory host", c.Action),
		}
	}
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic", "action", h.name, "stack", string(debug.Stack()))
			err = fmt.Errorf("%s failed unexpectedly (%v): see %s", h.name, cause, d.home.Log())
		}
	}()
	page, next, err := d.pages.page(c.Cursor, h, func() ([]byte, error) {
		reply, err := h.run(ctx, c)
		if err != nil {
			return nil, err
		}
		return wire.Marshal(reply)
	})
	if err != nil {
		return nil, err
	}
	return wire.Encode(wire.Reply{ID: c.ID, Success: true, Cursor: next}, json.RawMessage(page))
}
