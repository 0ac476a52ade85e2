package daemon

import (
	"context"

	"backstory/internal/wire"
)

func (d *daemon) bulkRoutes() []handler {
	return []handler{
		route(wire.UpdateGems, func(ctx context.Context, p wire.UpdateGemsParams) (wire.ChangedReply, error) {
			changed, err := d.library.UpdateGems(ctx, p.IDs, p.Edit)
			return wire.ChangedReply{Changed: changed}, err
		}),
		route(wire.DeleteGems, func(ctx context.Context, p wire.GemIDsParams) (wire.ChangedReply, error) {
			changed, err := d.library.DeleteGems(ctx, p.IDs)
			return wire.ChangedReply{Changed: changed}, err
		}),
		route(wire.RestoreGems, func(ctx context.Context, p wire.RestoreGemsParams) (wire.RestoredReply, error) {
			superseded, err := d.library.RestoreGems(ctx, p.Gems)
			return wire.RestoredReply{Superseded: superseded}, err
		}),
		route(wire.ListCollections, func(context.Context, wire.None) (wire.CollectionsReply, error) {
			return wire.CollectionsReply{Collections: d.library.Collections()}, nil
		}),
		route(wire.RenameCollection, func(ctx context.Context, p wire.RenameCollectionParams) (wire.ChangedReply, error) {
			changed, err := d.library.RenameCollection(ctx, p.From, p.To)
			return wire.ChangedReply{Changed: changed}, err
		}),
	}
}
