//go:build !linux

package platform

import "os"

// Allocate makes a file that really takes up size bytes.
func Allocate(path string, size int64) error { return os.WriteFile(path, make([]byte, size), 0o600) }
