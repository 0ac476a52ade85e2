package daemon

import (
	"context"
	"os"
	"slices"

	"backstory/internal/platform"
	"backstory/internal/wire"
)

func (d *daemon) routes() map[string]handler {
	handlers := map[string]handler{}
	for _, h := range slices.Concat(d.hostRoutes(), d.gemRoutes(), d.bulkRoutes(), d.sourceRoutes(), d.conversationRoutes(), d.forgetRoutes(), d.importRoutes(), d.llmRoutes()) {
		handlers[h.name] = h
	}
	return handlers
}

func (d *daemon) hostRoutes() []handler {
	settings := func() wire.SettingsReply {
		return wire.SettingsReply{Settings: d.library.Settings(), Models: d.library.ModelChoices()}
	}
	return []handler{
		route(wire.IsReady, func(context.Context, wire.None) (wire.ReadyReply, error) {
			return wire.ReadyReply{IsReady: true}, nil
		}),
		route(wire.GetStats, func(context.Context, wire.None) (wire.StatsReply, error) {
			return wire.StatsReply{Stats: d.library.Stats()}, nil
		}),
		route(wire.GetStatus, func(context.Context, wire.None) (wire.StatusReply, error) {
			return wire.StatusReply{
				Version: platform.Version, PID: os.Getpid(), Home: d.home.Dir, Log: d.home.Log(),
				Stats: d.library.Stats(), Model: d.library.ModelStatus(), Protection: d.library.Protection(),
			}, nil
		}),
		route(wire.Stop, func(context.Context, wire.None) (wire.None, error) {
			d.leave()
			return wire.None{}, nil
		}),
		routeCall(wire.Cancel, func(_ context.Context, c *call, p wire.CancelParams) (wire.None, error) {
			c.connection.cancel(p.Target)
			return wire.None{}, nil
		}),
		route(wire.GetSettings, func(context.Context, wire.None) (wire.SettingsReply, error) {
			return settings(), nil
		}),
		route(wire.UpdateSettings, func(_ context.Context, p wire.UpdateSettingsParams) (wire.SettingsReply, error) {
			err := d.library.UpdateSettings(p.Settings.Apply)
			return settings(), err
		}),
		route(wire.FetchModel, func(context.Context, wire.None) (wire.None, error) {
			return wire.None{}, d.library.FetchModel()
		}),
	}
}
