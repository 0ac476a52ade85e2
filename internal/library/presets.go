package library

import (
	"maps"
	"slices"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/store"
)

const maxPresetName = 100

// Presets lists the presets by name.
func (l *Library) Presets() ([]memory.Preset, error) {
	saved, err := l.store.Presets()
	if err != nil {
		return nil, err
	}
	presets := []memory.Preset{}
	for _, key := range slices.Sorted(maps.Keys(saved)) {
		attachments, err := l.newResolver().attachments(saved[key].Pieces)
		if err != nil {
			return nil, err
		}
		presets = append(presets, memory.Preset{Name: saved[key].Name, Attachments: attachments})
	}
	return presets, nil
}

func (l *Library) preset(name string) (store.Bundle, error) {
	presets, err := l.store.Presets()
	preset, found := presets[strings.ToLower(memory.Shorten(name, maxPresetName))]
	if err == nil && !found {
		err = memory.Errorf(memory.ErrNotFound, "there is no preset named %.100q", name)
	}
	return preset, err
}

// SavePreset saves a conversation's bundle under a name. Cached documents in it
// join the library, since a preset must outlive the cache.
func (l *Library) SavePreset(c memory.Conversation, name string, replace bool) error {
	preset := store.Bundle{Name: memory.Shorten(name, maxPresetName), UpdatedAt: memory.Now()}
	if preset.Name == "" {
		return memory.Errorf(memory.ErrInvalid, "a preset needs a name")
	}
	if taken, err := l.preset(name); err == nil && !replace {
		return memory.Errorf(memory.ErrDuplicate, "a preset named %q exists already", taken.Name)
	}
	attachments, err := l.Bundle(c)
	if err != nil {
		return err
	}
	for _, attachment := range attachments {
		if attachment.Gone {
			continue
		}
		piece, err := l.keep(attachment.Piece)
		if err != nil {
			return err
		}
		preset.Pieces = union(preset.Pieces, []memory.Piece{piece})
	}
	if len(preset.Pieces) == 0 {
		return memory.Errorf(memory.ErrInvalid, "nothing is attached to this conversation, so there is nothing to save")
	}
	return l.write(func(tx *store.Tx) { tx.Put(preset) })
}

// DeletePreset removes a preset, and none of its sources.
func (l *Library) DeletePreset(name string) error {
	preset, err := l.preset(name)
	if err != nil {
		return err
	}
	return l.write(func(tx *store.Tx) { tx.Delete(preset) })
}
