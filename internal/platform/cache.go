package platform

import (
	"fmt"
	"os"
	"path/filepath"
)

// CacheDir is the per-user folder for what can be fetched or compiled again:
// models and the runtime. Every library shares it. BACKSTORY_CACHE moves it.
func CacheDir() (string, error) {
	if dir := os.Getenv("BACKSTORY_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("find the cache folder (set BACKSTORY_CACHE to name one): %w", err)
	}
	return filepath.Join(dir, "backstory"), nil
}
