package platform

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestSheddingDropsMappedPagesAndKeepsTheirContent(t *testing.T) {
	const size = 32 << 20
	path, content := filepath.Join(t.TempDir(), "with a space"), bytes.Repeat([]byte{7}, size)
	file, err := os.Create(path)
	if err != nil || file.Truncate(size) != nil {
		t.Fatal(err)
	}
	defer file.Close()
	mapped, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Munmap(mapped) }()
	copy(mapped, content)
	before := MappedBytes()
	ShedFiles(func(other string) bool { return filepath.Base(other) == filepath.Base(path) })
	ShedProgram()
	if after := MappedBytes(); after > before-size*3/4 || !bytes.Equal(mapped, content) {
		t.Errorf("%d bytes were mapped, and %d are", before, after)
	}
}
