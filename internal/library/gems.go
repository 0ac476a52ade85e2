package library

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/overlap"
	"backstory/internal/planner"
	"backstory/internal/search"
)

// SavedGem is the outcome of adding or changing a gem.
type SavedGem struct {
	Gem memory.Gem
	// Duplicate says that nothing was added, and Gem is the one already there.
	Duplicate bool
	Offers    []memory.Offer
}

// AddGem saves a gem, with automatic labels where it has none. Adding the same
// fact again changes nothing, so a caller may retry freely.
func (l *Library) AddGem(ctx context.Context, fields memory.GemFields) (SavedGem, error) {
	if fields.Value == nil {
		return SavedGem{}, memory.Errorf(memory.ErrInvalid, "gem.value is missing: it must be a string")
	}
	gem := memory.Gem{ID: newID(), State: memory.Default, AutoCollections: true, AutoType: true}
	if err := setFields(&gem, fields); err != nil {
		return SavedGem{}, err
	}
	engine, release := l.useEngine()
	defer release()
	described := engine.describe(ctx, gem.Value)

	l.writing.Lock()
	defer l.writing.Unlock()
	if id, ok := l.gemIDs[overlap.Key(gem.Value)]; ok {
		return SavedGem{Gem: l.gems.Get(id).Gem, Duplicate: true, Offers: []memory.Offer{}}, nil
	}
	gem.CreatedAt = memory.Now()
	gem.MayReplace = l.contradicted(engine, gem, described)
	return l.saveGem(gemChange{gem, &described})
}

// UpdateGem changes the given fields. Automatic labels follow a new value.
func (l *Library) UpdateGem(ctx context.Context, id string, fields memory.GemFields) (SavedGem, error) {
	engine, release := l.useEngine()
	defer release()
	l.writing.Lock()
	defer l.writing.Unlock()
	old, err := l.entry(id)
	if err != nil {
		return SavedGem{}, err
	}
	change := gemChange{gem: old.Gem}
	gem := &change.gem
	if err := setFields(gem, fields); err != nil {
		return SavedGem{}, err
	}
	reworded := gem.Value != old.Value
	if other, ok := l.gemIDs[overlap.Key(gem.Value)]; reworded && ok && other != id {
		return SavedGem{}, memory.Errorf(memory.ErrDuplicate, "another gem (%s) already says that; edit or delete one of them", other)
	}
	if reworded || gem.AutoCollections && !old.AutoCollections || gem.AutoType && !old.AutoType {
		change.description = new(engine.describe(ctx, gem.Value))
	}
	if reworded {
		gem.MayReplace = l.contradicted(engine, *gem, *change.description)
	}
	return l.saveGem(change)
}

func (l *Library) saveGem(change gemChange) (SavedGem, error) {
	change.label()
	change.gem.UpdatedAt = memory.Now()
	if err := l.saveGems(change); err != nil {
		return SavedGem{}, err
	}
	return SavedGem{Gem: change.gem, Offers: l.offersOf(change.gem)}, nil
}

// setFields checks the user's fields and copies them into gem.
func setFields(gem *memory.Gem, fields memory.GemFields) error {
	var errs [4]error
	if fields.Value != nil {
		gem.Value, errs[0] = memory.CleanValue(*fields.Value)
	}
	if fields.Collections != nil {
		var names []string
		names, errs[1] = memory.CleanCollections(*fields.Collections)
		if gem.AutoCollections = len(names) == 0; !gem.AutoCollections {
			gem.Collections = names
		}
	}
	if fields.SemanticType != nil {
		errs[2] = memory.CheckEnum("gem.semanticType", *fields.SemanticType)
		gem.AutoType = *fields.SemanticType == ""
		gem.SemanticType = cmp.Or(*fields.SemanticType, gem.SemanticType)
	}
	if fields.State != nil {
		errs[3] = memory.CheckEnum("gem.state", *fields.State)
		if gem.State = cmp.Or(*fields.State, memory.Default); gem.State != memory.Hidden {
			gem.ReplacedBy = ""
		}
	}
	return errors.Join(errs[:]...)
}

// MuteGem keeps a gem out of one kind of request, or lets it back in.
func (l *Library) MuteGem(id, kind string, muted bool) (memory.Gem, error) {
	if _, known := planner.KindLabel(kind); muted && !known {
		return memory.Gem{}, memory.Errorf(memory.ErrInvalid, "unknown kind of request %.40q: use a reply's trace.intent.kind", kind)
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	entry, err := l.entry(id)
	if err != nil {
		return memory.Gem{}, err
	}
	gem := entry.Gem
	if gem.MutedFor = without(gem.MutedFor, kind); muted {
		gem.MutedFor = append(gem.MutedFor, kind)
	}
	return gem, l.saveGems(gemChange{gem: gem})
}

// KindLabels returns the words for each of the kinds of request that is known.
func KindLabels(kinds []string) map[string]string {
	labels := map[string]string{}
	for _, kind := range kinds {
		if label, known := planner.KindLabel(kind); known {
			labels[kind] = label
		}
	}
	return labels
}

// DeleteGem removes a gem.
func (l *Library) DeleteGem(id string) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	entry, err := l.entry(id)
	if err != nil {
		return err
	}
	return l.removeGems(entry)
}

// Gem returns one gem, hidden or not.
func (l *Library) Gem(id string) (memory.Gem, error) {
	entry, err := l.entry(id)
	if err != nil {
		return memory.Gem{}, err
	}
	return entry.Gem, nil
}

// Gems lists the gems that match, hidden ones included, newest first.
func (l *Library) Gems(filters memory.GemFilters) ([]memory.Gem, error) {
	if err := filters.Check(); err != nil {
		return nil, err
	}
	gems := []memory.Gem{}
	for entry := range l.gems.All() {
		if filters.Match(&entry.Gem) {
			gems = append(gems, entry.Gem)
		}
	}
	slices.SortFunc(gems, func(a, b memory.Gem) int { return oldestFirst(b, a) })
	return gems, nil
}

// allGems yields every gem, hidden ones included. The loop's body must not call back into l.gems.
func (l *Library) allGems(yield func(*memory.Gem) bool) {
	for entry := range l.gems.All() {
		if !yield(&entry.Gem) {
			return
		}
	}
}

func (l *Library) entry(id string) (*search.Entry, error) {
	if entry := l.gems.Get(id); entry != nil {
		return entry, nil
	}
	return nil, memory.Errorf(memory.ErrNotFound, "there is no gem with the id %.40q; it may have been deleted", id)
}

// newID returns 80 random bits as text.
func newID() string { return strings.ToLower(rand.Text()[:16]) }

// without returns a copy of list that lacks item.
func without(list []string, item string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(other string) bool { return other == item })
}
