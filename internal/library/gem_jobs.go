package library

import (
	"fmt"
)

// describeGems is the queue's job for gems. A gem that was edited or deleted
// while it was being embedded is left alone.
func (l *Library) describeGems(engine engine, ids []string) error {
	var values []string
	for _, id := range ids {
		if entry := l.gems.Get(id); entry != nil {
			values = append(values, entry.Value)
		}
	}
	embeddings, err := engine.model.EmbedYielding(l.closing, values, l.queue.yield)
	if err != nil {
		return fmt.Errorf("embed gems: %w", err)
	}
	described := map[string]description{}
	for i, value := range values {
		described[value] = engine.describeEmbedded(value, embeddings[i])
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	var changes []gemChange
	for _, id := range ids {
		if entry := l.gems.Get(id); entry != nil {
			if d, unchanged := described[entry.Value]; unchanged {
				change := gemChange{entry.Gem, &d}
				change.label()
				changes = append(changes, change)
			}
		}
	}
	return l.saveGems(changes...)
}
