package daemon

import (
	"context"

	"backstory/internal/library"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

func (d *daemon) sourceRoutes() []handler {
	return []handler{
		route(wire.IndexSource, d.indexSource),
		route(wire.UploadPart, func(_ context.Context, p wire.UploadParams) (wire.UploadReply, error) {
			id, err := d.uploads.add(d.home.Dir, p.UploadID, p.Offset, p.Data)
			return wire.UploadReply{UploadID: id}, err
		}),
		route(wire.GetSource, func(_ context.Context, p wire.SourceParams) (wire.SourceReply, error) {
			source, err := d.library.Source(p.ContextID)
			return wire.SourceReply(source), err
		}),
		route(wire.LookUpPage, func(_ context.Context, p wire.LookUpParams) (wire.LookUpReply, error) {
			source, skip := d.library.LookUp(p.URL)
			return wire.LookUpReply{Source: source, Skip: skip}, nil
		}),
		route(wire.ListSources, func(_ context.Context, p wire.ListSourcesParams) (wire.SourcesReply, error) {
			list, err := d.library.Sources(p.Filters, p.Failed, p.Limit)
			return wire.SourcesReply(list), err
		}),
		route(wire.SearchSources, func(ctx context.Context, p wire.SearchSourcesParams) (wire.SearchSourcesReply, error) {
			results, err := d.library.SearchSources(ctx, library.SourceQuery{
				Query: library.Query{Text: p.Query, Mode: p.Mode, Limit: p.Limit}, Filters: p.Filters,
				AsYouType: p.AsYouType, RelevantOnly: p.RelevantOnly || p.AsYouType,
			})
			return wire.SearchSourcesReply{Results: results}, err
		}),
		route(wire.DeleteSource, func(_ context.Context, p wire.SourceParams) (wire.None, error) {
			return wire.None{}, d.library.DeleteSource(p.ContextID)
		}),
		route(wire.RetrySource, func(_ context.Context, p wire.SourceParams) (wire.None, error) {
			return wire.None{}, d.library.RetrySource(p.ContextID)
		}),
		route(wire.Research, func(ctx context.Context, p wire.ResearchParams) (memory.Research, error) {
			return d.library.Research(ctx, p.Query, p.Filters)
		}),
	}
}

func (d *daemon) indexSource(ctx context.Context, p wire.IndexParams) (wire.IndexReply, error) {
	page, err := d.pageOf(p)
	if err != nil {
		return wire.IndexReply{}, err
	}
	source, outcome, err := d.library.SavePage(ctx, page)
	return wire.IndexReply{ContextID: source.ContextID, Source: source, Outcome: outcome}, err
}

// pageOf checks that the parameters hold one form of content, and collects it.
func (d *daemon) pageOf(p wire.IndexParams) (page library.Page, err error) {
	forms := 0
	for _, given := range []bool{p.HTML != nil, p.Text != nil, p.Batches != nil, p.Data != nil, p.UploadID != ""} {
		if given {
			forms++
		}
	}
	if forms > 1 || forms == 0 && p.Selection == nil {
		return page, memory.Errorf(memory.ErrInvalid, "give exactly one of html, text, batches, data and uploadId, not %d", forms)
	}
	page = library.Page{
		URL: p.URL, Title: p.Title, HTML: p.HTML, Batches: p.Batches, File: p.Data, Selection: p.Selection,
		Kind: p.Kind, SavedAt: p.SavedAt, Automatic: p.Automatic,
	}
	if p.Text != nil {
		page.Batches = []string{*p.Text}
	}
	if p.UploadID != "" {
		page.File, err = d.uploads.take(p.UploadID)
	}
	return page, err
}
