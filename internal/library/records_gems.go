package library

import (
	"slices"
	"strings"

	"backstory/internal/memory"
)

// checkedGem tidies a whole gem that comes from outside, or refuses it.
func checkedGem(gem memory.Gem) (memory.Gem, error) {
	checked, err := gemOf(gem.ID, memory.Fact{
		Value: gem.Value, Collections: gem.Collections, SemanticType: gem.SemanticType, State: gem.State,
		CreatedAt: gem.CreatedAt, UpdatedAt: gem.UpdatedAt,
	}, memory.Now())
	if err != nil {
		return gem, err
	}
	if !plainID(gem.ID) || len(strings.Join(slices.Concat(gem.MutedFor, gem.MayReplace), "   ")+gem.ReplacedBy) > maxSmallField {
		return gem, memory.Errorf(memory.ErrDamaged, "the record is damaged: its id, or an id that it refers to, is not usable")
	}
	gem.Value, gem.Collections, gem.State = checked.Value, checked.Collections, checked.State
	gem.CreatedAt, gem.UpdatedAt = checked.CreatedAt, checked.UpdatedAt
	gem.AutoCollections, gem.AutoType = gem.AutoCollections || checked.AutoCollections, gem.AutoType || checked.AutoType
	return gem, nil
}

func (r *importRun) restoreGem(gem memory.Gem) error {
	gem, err := checkedGem(gem)
	if err != nil {
		return err
	}
	if r.gems.Get(gem.ID) == nil && r.leftOut(gem.Value, gemDigest(gem.Value)) {
		return nil
	}
	if r.newGems = append(r.newGems, gem); len(r.newGems) < gemsPerCommit {
		return nil
	}
	return r.flush()
}
