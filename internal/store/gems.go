package store

import (
	"unique"

	"backstory/internal/memory"
	"backstory/internal/vector"
)

// Profile is what a model and a planner made of a gem.
type Profile struct {
	// Model is the fingerprint of the vector's model, and empty without a vector.
	Model string
	// Planner is the version that chose the facets.
	Planner string
	Vector  vector.Vector
	Facets  []memory.Facet
}

// PutGem saves a gem's record.
func (tx *Tx) PutGem(gem memory.Gem) { tx.setJSON(gemPrefix+gem.ID, gem) }

// PutProfile saves a gem's profile.
func (tx *Tx) PutProfile(id string, profile Profile) {
	data := appendBytes(appendBytes(nil, profile.Model), profile.Planner)
	data = appendBytes(data, profile.Vector.Append(nil))
	for _, facet := range profile.Facets {
		data = appendFloat(appendBytes(data, facet.Name), facet.Weight)
	}
	tx.set(profilePrefix+id, data)
}

// DeleteGem removes a gem and its profile.
func (tx *Tx) DeleteGem(id string) {
	tx.forget(gemPrefix + id)
	tx.delete(profilePrefix + id)
}

// Gems returns every gem, by id.
func (s *Store) Gems() (map[string]memory.Gem, error) { return scanJSON[memory.Gem](s, gemPrefix) }

// Profiles returns every gem's profile, by id. One that cannot be read is left
// out, to be made again.
func (s *Store) Profiles() (map[string]Profile, error) {
	profiles := map[string]Profile{}
	return profiles, s.scan(profilePrefix, func(id string, value []byte) error {
		record := fields{rest: value}
		name := func() string { return unique.Make(string(record.bytes())).Value() }
		profile := Profile{Model: name(), Planner: name(), Vector: vector.Decode(record.bytes())}
		for record.more() {
			profile.Facets = append(profile.Facets, memory.Facet{Name: name(), Weight: record.float()})
		}
		if record.err == nil {
			profiles[id] = profile
		}
		return nil
	})
}
