//go:build !linux

package platform

// Other systems do not count clean pages of mapped files against a process.

// MappedBytes returns 0.
func MappedBytes() uint64 { return 0 }

// Shed does nothing.
func Shed([]byte) {}

// ShedFiles does nothing.
func ShedFiles(func(path string) bool) {}

// ShedProgram does nothing.
func ShedProgram() {}
