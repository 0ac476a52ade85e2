package library

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/prompt"
	"backstory/internal/propose"
	"backstory/internal/store"
)

const (
	// maxReported bounds each list in a report of a sent message.
	maxReported   = 500
	maxMessageKey = 200
	// probeBytes of a context's start or end show that it is still in a message.
	probeBytes = 200
)

// Sent is a message that was really sent, and what had been added to it.
type Sent struct {
	memory.Conversation
	Message, MessageKey string
	GemIDs              []string
	Contexts            []memory.Context
	Removed             []string
	Temporary           bool
}

// RecordSent keeps a receipt of the additions that are still in a message, and
// proposes what the user said about themselves if they have turned that on.
func (l *Library) RecordSent(sent Sent) (*memory.Receipt, []memory.Proposal, error) {
	proposals, settings := []memory.Proposal{}, l.Settings()
	err := checkConversation(sent.Conversation)
	if max(len(sent.GemIDs), len(sent.Contexts), len(sent.Removed)) > maxReported || len(sent.MessageKey) > maxMessageKey {
		err = memory.Errorf(memory.ErrTooLarge, "a message is reported with up to %d ids in each list, and a messageKey of %d bytes", maxReported, maxMessageKey)
	}
	if err != nil || sent.Temporary {
		return nil, proposals, err
	}
	if settings.ProposeGems && sent.Site != memory.MCPSite && settings.RuleFor(sent.Site).Mode != memory.Off {
		proposals, err = l.Propose(sent.Site, propose.Facts(prompt.Strip(sent.Message))...)
		if err != nil && !errors.Is(err, errInboxFull) {
			return nil, nil, err
		}
	}
	receipt := l.receiptFor(sent)
	if len(receipt.Gems)+len(receipt.Contexts)+len(receipt.Removed) == 0 {
		return nil, proposals, nil
	}
	if err := checkSmall(receipt); err != nil {
		return nil, proposals, err
	}
	if err := l.write(func(tx *store.Tx) { tx.Put(receipt) }); err != nil || receipt.Tokens == 0 {
		return nil, proposals, err
	}
	return new(l.readable(receipt)), proposals, nil
}

// receiptFor compares letters and digits only, since an editor may reflow or escape the rest.
func (l *Library) receiptFor(sent Sent) store.Receipt {
	receipt := store.Receipt{ID: newID(), Conversation: normal(sent.Conversation), MessageKey: sent.MessageKey, SentAt: memory.Now()}
	message := squeeze(sent.Message)
	var gems []memory.ChosenGem
	var contexts []memory.Context
	for _, id := range slices.Compact(slices.Sorted(slices.Values(sent.GemIDs))) {
		if entry := l.gems.Get(id); entry != nil && strings.Contains(message, squeeze(entry.Value)) {
			receipt.Gems = append(receipt.Gems, store.SentGem{ID: id, Checksum: memory.Checksum(entry.Value)})
			gems = append(gems, memory.ChosenGem{Gem: entry.Gem})
		}
	}
	for _, c := range sent.Contexts {
		content := squeeze(c.Content)
		probe := min(len(content), probeBytes)
		if c.Content != "" && (strings.Contains(message, content[:probe]) || strings.Contains(message, content[len(content)-probe:])) {
			receipt.Contexts = append(receipt.Contexts, store.SentContext{
				Piece: c.Piece, SentPages: c.Metadata.Pages, Tokens: memory.EstimateTokens(c.Content),
				Checksum: memory.Checksum(c.Content), SourceChecksum: c.Metadata.SourceChecksum,
			})
			contexts = append(contexts, c)
		}
	}
	receipt.Tokens = prompt.Cost(gems, contexts)
	for _, id := range sent.Removed {
		if l.gems.Get(id) != nil || l.sources.Get(id) != nil {
			receipt.Removed = append(receipt.Removed, id)
		}
	}
	return receipt
}

// readable puts today's names to a receipt's ids.
func (l *Library) readable(stored store.Receipt) memory.Receipt {
	receipt := memory.Receipt{
		ID: stored.ID, Conversation: stored.Conversation, MessageKey: stored.MessageKey, SentAt: stored.SentAt, Tokens: stored.Tokens,
		Gems: []memory.ToldGem{}, Contexts: []memory.Attachment{},
	}
	for _, sent := range stored.Gems {
		gem := memory.ToldGem{ID: sent.ID, Gone: true}
		if entry := l.gems.Get(sent.ID); entry != nil {
			gem = memory.ToldGem{ID: sent.ID, Value: entry.Value, Edited: memory.Checksum(entry.Value) != sent.Checksum}
		}
		receipt.Gems = append(receipt.Gems, gem)
	}
	for _, sent := range stored.Contexts {
		attachment := memory.Attachment{ID: sent.ID(), Piece: sent.Piece, Tokens: sent.Tokens, Gone: true}
		if parent := l.sources.Get(sent.ContextID); parent != nil {
			attachment.Title, attachment.URL, attachment.Gone = parent.Title, parent.URL, false
		}
		attachment.Pages = sent.SentPages
		receipt.Contexts = append(receipt.Contexts, attachment)
	}
	return receipt
}

// Receipts lists the newest receipts of a conversation, a site or all sites; a
// limit of 0 lists them all.
func (l *Library) Receipts(c memory.Conversation, limit int) ([]memory.Receipt, error) {
	stored, err := l.store.Receipts(normal(c))
	receipts := []memory.Receipt{}
	for _, receipt := range stored {
		if receipt.Tokens > 0 && (limit == 0 || len(receipts) < limit) {
			receipts = append(receipts, l.readable(receipt))
		}
	}
	return receipts, cmp.Or(checkLimit(limit), err)
}

// DeleteReceipts removes a site's receipts, or all of them.
func (l *Library) DeleteReceipts(site string) error {
	receipts, err := l.store.Receipts(normal(memory.Conversation{Site: site}))
	return cmp.Or(err, deleteRecords(l, receipts))
}

// DeleteReceipt removes one receipt, if it is still there.
func (l *Library) DeleteReceipt(id string) error {
	receipts, err := l.store.Receipts(memory.Conversation{})
	return cmp.Or(err, deleteRecords(l, slices.DeleteFunc(receipts, func(r store.Receipt) bool { return r.ID != id })))
}
