package store

import "backstory/internal/memory"

// Settings fills in the settings that were saved, and leaves the others alone.
func (s *Store) Settings(settings *memory.Settings) error {
	_, err := s.getJSON(settingsKey, settings)
	return err
}

// PutSettings saves the settings.
func (tx *Tx) PutSettings(settings memory.Settings) { tx.setJSON(settingsKey, settings) }
