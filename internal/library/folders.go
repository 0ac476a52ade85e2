package library

import (
	"path/filepath"

	"backstory/internal/vault"
)

// The folders of a generation. Each name also derives that folder's key.
const (
	storeDir         = "store"
	gemKeywordsDir   = "gem-keywords"
	chunkKeywordsDir = "chunk-keywords"
	chunkVectorsDir  = "chunk-vectors"
	snapshotsDir     = "snapshots"
	// setAsidePrefix starts the name of a store that a restore replaced.
	setAsidePrefix = "set-aside-"
)

func folder(g vault.Generation, name string) (dir string, key []byte) {
	return filepath.Join(g.Dir, name), g.Key(name)
}
