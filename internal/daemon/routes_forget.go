package daemon

import (
	"context"

	"backstory/internal/memory"
	"backstory/internal/wire"
)

func (d *daemon) forgetRoutes() []handler {
	return []handler{
		route(wire.Forget, func(ctx context.Context, p wire.ForgetParams) (memory.Forgotten, error) {
			defer d.pages.clear()
			return d.library.Forget(ctx, p.Scope, p.DryRun)
		}),
		route(wire.Purge, func(context.Context, wire.None) (wire.None, error) {
			d.pages.clear()
			return wire.None{}, d.library.Purge()
		}),
		route(wire.TakeSnapshot, func(context.Context, wire.None) (wire.None, error) {
			return wire.None{}, d.library.Snapshot()
		}),
	}
}
