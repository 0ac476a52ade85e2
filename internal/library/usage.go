package library

import (
	"cmp"
	"slices"

	"backstory/internal/memory"
)

const usageTitleLength = 200

// Usage says how often each gem and source was sent to a site (or to any) and
// how often removed, the most sent first. It also counts each site's receipts.
func (l *Library) Usage(site string) (usage []memory.Usage, messages map[string]int, err error) {
	usage, messages = []memory.Usage{}, map[string]int{}
	for entry := range l.gems.All() {
		usage = append(usage, memory.Usage{ID: entry.ID, Title: memory.Shorten(entry.Value, usageTitleLength)})
	}
	for source := range l.keptSources {
		usage = append(usage, memory.Usage{ID: source.ContextID, IsSource: true, Title: source.Title})
	}
	byID := map[string]*memory.Usage{}
	for i := range usage {
		byID[usage[i].ID] = &usage[i]
	}

	receipts, err := l.store.Receipts(memory.Conversation{})
	for _, receipt := range slices.Backward(receipts) {
		if receipt.Tokens > 0 {
			messages[receipt.Site]++
		}
		if site != "" && receipt.Site != memory.SiteOf(site) {
			continue
		}
		sent := map[string]bool{}
		for _, gem := range receipt.Gems {
			sent[gem.ID] = true
		}
		for _, c := range receipt.Contexts {
			sent[c.ContextID] = true
		}
		for id := range sent {
			if item := byID[id]; item != nil {
				item.Sent, item.LastSent = item.Sent+1, receipt.SentAt
			}
		}
		for _, id := range receipt.Removed {
			if item := byID[id]; item != nil {
				item.Removed++
			}
		}
	}
	slices.SortFunc(usage, func(a, b memory.Usage) int {
		return cmp.Or(b.Sent-a.Sent, b.Removed-a.Removed, cmp.Compare(a.Title, b.Title), cmp.Compare(a.ID, b.ID))
	})
	return usage, messages, err
}
