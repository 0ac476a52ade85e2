package library

import (
	"cmp"
	"context"
	"slices"

	"backstory/internal/memory"
	"backstory/internal/overlap"
	"backstory/internal/store"
)

// maxProposals keeps a program that proposes freely from burying the inbox.
const maxProposals = 500

var errInboxFull = memory.Errorf(memory.ErrTooLarge, "the inbox is full at %d proposals: answer some on the library page", maxProposals)

// Inbox lists the proposals that wait for an answer, newest first.
func (l *Library) Inbox() ([]memory.Proposal, error) {
	all, err := l.store.Proposals()
	waiting := []memory.Proposal{}
	for _, proposal := range all {
		if proposal.Value != "" {
			waiting = append(waiting, proposal)
		}
	}
	slices.SortFunc(waiting, func(a, b memory.Proposal) int {
		return cmp.Or(b.ProposedAt.Compare(a.ProposedAt), cmp.Compare(a.ID, b.ID))
	})
	return waiting, err
}

// Propose puts facts in the inbox, and returns those that are new: not gems
// already, and never proposed before.
func (l *Library) Propose(site string, facts ...string) ([]memory.Proposal, error) {
	proposals := []memory.Proposal{}
	if len(facts) == 0 {
		return proposals, nil
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	earlier, err := l.store.Proposals()
	waiting, inboxErr := l.Inbox()
	if err = cmp.Or(err, inboxErr); err != nil {
		return nil, err
	}
	// Refusing only what is new would tell the caller which facts are hidden gems.
	if len(waiting) >= maxProposals {
		return proposals, errInboxFull
	}
	for _, fact := range facts {
		value, err := memory.CleanValue(fact)
		if err != nil {
			return nil, err
		}
		key := overlap.Key(value)
		id := memory.Checksum(key)[:16]
		if earlier[id].ID == "" && l.gemIDs[key] == "" {
			proposals = append(proposals, memory.Proposal{ID: id, Value: value, Site: memory.Shorten(memory.SiteOf(site), 100), ProposedAt: memory.Now()})
		}
	}
	return proposals, l.store.Update(func(tx *store.Tx) {
		for _, proposal := range proposals {
			tx.Put(store.Proposal(proposal))
		}
	})
}

// AnswerProposal makes a gem of a proposal, reworded if value is set, or
// dismisses it. Either way it is not proposed again.
func (l *Library) AnswerProposal(ctx context.Context, id string, accept bool, value string) (saved *SavedGem, err error) {
	all, err := l.store.Proposals()
	if err == nil && all[id].Value == "" {
		err = memory.Errorf(memory.ErrNotFound, "there is no proposal with the id %.40q; it may have been answered", id)
	}
	if err == nil && accept {
		saved = new(SavedGem)
		*saved, err = l.AddGem(ctx, memory.GemFields{Value: new(cmp.Or(value, all[id].Value))})
	}
	if err != nil {
		return nil, err
	}
	return saved, l.write(func(tx *store.Tx) { tx.DismissProposal(id) })
}
