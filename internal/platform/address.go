package platform

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
)

// canonical is the folder under one name, however it was reached.
func (h Home) canonical() Home {
	if dir, err := filepath.EvalSymlinks(h.Dir); err == nil {
		return Home{Dir: dir}
	}
	return h
}

// digest names the library where its path cannot be used. An address comes from
// the folder alone, because the browser's environment is not the shell's.
func (h Home) digest() string {
	sum := sha256.Sum256([]byte(h.canonical().Dir))
	return fmt.Sprintf("%x", sum[:12])
}
