package daemon

import (
	"context"

	"backstory/internal/library"
	"backstory/internal/wire"
)

func (d *daemon) gemRoutes() []handler {
	return []handler{
		route(wire.AddGem, func(ctx context.Context, p wire.AddGemParams) (wire.SavedGemReply, error) {
			saved, err := d.library.AddGem(ctx, p.Gem)
			return wire.SavedGemReply(saved), err
		}),
		route(wire.GetGem, func(_ context.Context, p wire.GemParams) (wire.GemReply, error) {
			gem, err := d.library.Gem(p.ID)
			return wire.GemReply{Gem: gem}, err
		}),
		route(wire.UpdateGem, func(ctx context.Context, p wire.UpdateGemParams) (wire.SavedGemReply, error) {
			saved, err := d.library.UpdateGem(ctx, p.ID, p.Gem)
			return wire.SavedGemReply(saved), err
		}),
		route(wire.DeleteGem, func(_ context.Context, p wire.GemParams) (wire.None, error) {
			return wire.None{}, d.library.DeleteGem(p.ID)
		}),
		route(wire.GetAllGems, func(_ context.Context, p wire.GetAllGemsParams) (wire.GemsReply, error) {
			gems, err := d.library.Gems(p.Filters)
			return wire.GemsReply{Gems: gems}, err
		}),
		route(wire.SearchGems, func(ctx context.Context, p wire.SearchGemsParams) (wire.SearchGemsReply, error) {
			results, err := d.library.SearchGems(ctx, library.Query{Text: p.Query, Mode: p.Mode, Limit: p.Limit}, p.Filters, p.Site)
			return wire.SearchGemsReply{Results: results}, err
		}),
		route(wire.MuteGem, func(_ context.Context, p wire.MuteGemParams) (wire.GemReply, error) {
			gem, err := d.library.MuteGem(p.ID, p.Kind, p.Muted)
			return wire.GemReply{Gem: gem}, err
		}),
		route(wire.GetKindLabels, func(_ context.Context, p wire.KindsParams) (wire.KindLabelsReply, error) {
			return wire.KindLabelsReply{Labels: library.KindLabels(p.Kinds)}, nil
		}),
		route(wire.GetOffers, func(context.Context, wire.None) (wire.OffersReply, error) {
			return wire.OffersReply{Offers: d.library.Offers()}, nil
		}),
		route(wire.AnswerOffer, func(_ context.Context, p wire.AnswerOfferParams) (wire.None, error) {
			return wire.None{}, d.library.AnswerOffer(p.ID, p.OlderID, p.Replace)
		}),
	}
}
