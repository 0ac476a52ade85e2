package library

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"backstory/internal/memory"
	"backstory/internal/overlap"
	"backstory/internal/search"
	"backstory/internal/store"
)

// doomed is what a scope covers.
type doomed struct {
	gems     []string
	sources  []*search.Parent
	receipts []store.Receipt
	// bundles includes presets.
	bundles   []store.Bundle
	proposals []string
}

// Forget deletes what a scope covers, or with dryRun only counts it. It leaves
// search at once, and the disk at the next Purge.
func (l *Library) Forget(ctx context.Context, scope memory.Scope, dryRun bool) (memory.Forgotten, error) {
	d, err := l.covered(scope)
	counts := memory.Forgotten{Gems: len(d.gems), Proposals: len(d.proposals), Receipts: len(d.receipts)}
	for _, parent := range d.sources {
		if !parent.Cached || len(scope.ContextIDs) > 0 {
			counts.Sources++
		}
	}
	if err != nil || dryRun {
		return counts, err
	}
	for _, parent := range d.sources {
		if err := cmp.Or(ctx.Err(), ignoreGone(l.DeleteSource(parent.ContextID))); err != nil {
			return counts, err
		}
	}
	_, err = l.DeleteGems(ctx, d.gems)
	if err := cmp.Or(err, deleteRecords(l, d.receipts), deleteRecords(l, d.bundles)); err != nil || len(d.proposals) == 0 {
		return counts, err
	}
	return counts, l.write(func(tx *store.Tx) {
		for _, id := range d.proposals {
			tx.DismissProposal(id)
		}
	})
}

// deleteRecords commits in batches that fit a transaction.
func deleteRecords[T store.Record](l *Library, records []T) error {
	for batch := range slices.Chunk(records, 1000) {
		err := l.write(func(tx *store.Tx) {
			for _, record := range batch {
				tx.Delete(record)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func ignoreGone(err error) error {
	if errors.Is(err, memory.ErrNotFound) {
		return nil
	}
	return err
}

func (l *Library) covered(scope memory.Scope) (d doomed, err error) {
	named := len(scope.GemIDs)+len(scope.ContextIDs) > 0
	matched := scope.Site != "" || scope.DateRange != memory.DateRange{}
	if named && matched || scope.Everything == (named || matched) {
		return d, memory.Errorf(memory.ErrInvalid, "say what to forget in one way: gemIds and contextIds, or site and dateRange, or everything")
	}
	if named {
		return l.named(scope)
	}
	covers := func(site string, at time.Time) bool {
		return (scope.Site == "" || memory.UnderSite(site, scope.Site)) && scope.DateRange.Contains(at)
	}
	for entry := range l.gems.All() {
		if covers("", entry.CreatedAt) {
			d.gems = append(d.gems, entry.ID)
		}
	}
	for parent := range l.sources.All() {
		if covers(parent.Site, parent.SavedAt) {
			d.sources = append(d.sources, parent)
		}
	}
	receipts, receiptsErr := l.store.Receipts(memory.Conversation{})
	d.receipts = slices.DeleteFunc(receipts, func(r store.Receipt) bool { return !covers(r.Site, r.SentAt) })
	proposals, err := l.Inbox()
	for _, proposal := range proposals {
		if covers(proposal.Site, proposal.ProposedAt) {
			d.proposals = append(d.proposals, proposal.ID)
		}
	}
	bundles, bundlesErr := l.store.Bundles()
	presets, presetsErr := l.store.Presets()
	d.bundles = slices.DeleteFunc(slices.AppendSeq(slices.Collect(maps.Values(bundles)), maps.Values(presets)), func(b store.Bundle) bool {
		return !covers(b.Site, b.UpdatedAt)
	})
	return d, cmp.Or(scope.DateRange.Check(), receiptsErr, bundlesErr, presetsErr, err)
}

func (l *Library) named(scope memory.Scope) (d doomed, err error) {
	d.gems = slices.Compact(slices.Sorted(slices.Values(scope.GemIDs)))
	for _, id := range d.gems {
		if _, err := l.entry(id); err != nil {
			return doomed{}, err
		}
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(scope.ContextIDs))) {
		parent := l.sources.Get(id)
		if parent == nil {
			parent = l.cachedAs(id)
		}
		if parent == nil {
			return doomed{}, memory.NoSuchSource(id)
		}
		d.sources = append(d.sources, parent)
	}
	return d, nil
}

// gemDigest is what is remembered of a deleted gem. For a source it is the id.
func gemDigest(value string) string { return memory.Checksum(overlap.Key(value))[:32] }
