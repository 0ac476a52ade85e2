package store

// forget is delete for something that the user wants gone. It is allowed on a
// nearly full disk, and leaves the store in need of a purge.
func (tx *Tx) forget(key string) {
	tx.delete(key)
	tx.forgets = true
	tx.MarkLeftovers()
}

// MarkLeftovers notes that the files still hold text that the library does not.
func (tx *Tx) MarkLeftovers() { tx.set(leftoversKey, nil) }

// HasLeftovers reports whether a purge has anything to remove.
func (s *Store) HasLeftovers() (bool, error) { return s.has(leftoversKey) }

// PutForgotten remembers the digest of something deleted, so that an import
// does not bring it back.
func (tx *Tx) PutForgotten(digest string) { tx.set(forgottenPrefix+digest, nil) }

// Forgotten reports whether PutForgotten was given a digest.
func (s *Store) Forgotten(digest string) (bool, error) { return s.has(forgottenPrefix + digest) }
