package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"backstory/internal/embed"
)

func TestUnpackPublishesOnlyThePinnedLibrary(t *testing.T) {
	file := embed.File{Path: "bin/library", Size: 4, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte("good")))}
	for _, c := range []struct{ entry, contents, failure string }{
		{"package/bin/library", "good", ""},
		{"package/bin/library", "evil", "wrong checksum"},
		{"package/bin/library", "good and more", "wrong checksum"},
		{"package/bin/another", "good", "find bin/library"},
	} {
		var packed bytes.Buffer
		zipper := gzip.NewWriter(&packed)
		entries := tar.NewWriter(zipper)
		archive, target := filepath.Join(t.TempDir(), "p.tgz"), filepath.Join(t.TempDir(), "library")
		for _, err := range []error{
			entries.AddFS(fstest.MapFS{"package/README.md": {}, c.entry: {Data: []byte(c.contents)}}),
			entries.Close(), zipper.Close(),
		} {
			if err != nil {
				t.Fatal(err)
			}
		}
		if err := os.WriteFile(archive, packed.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}

		err := unpack(archive, file, target)
		if c.failure == "" {
			if err != nil || !file.Matches(target) {
				t.Errorf("the right library was not published: %v", err)
			}
		} else if _, absent := os.Stat(target); err == nil || !strings.Contains(err.Error(), c.failure) || absent == nil {
			t.Errorf("%+v: got %v, or the file was published", c, err)
		}
	}
}
