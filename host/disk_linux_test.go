package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"backstory/internal/client"
	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

func TestAFullDiskRefusesClearlyAndRecovers(t *testing.T) {
	t.Parallel()
	disk := t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=80m"); err != nil {
		t.Skipf("mounting a small file system needs root: %v", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(disk, syscall.MNT_DETACH) })
	h := hosttest.NewIn(t, filepath.Join(disk, "home"), hosttest.WithoutModel(t))
	doomed := h.Add("I avoid dairy")
	first := h.Index("https://example.org/first", "", "A quokka is a small marsupial.")

	// The library fills the last of the disk itself.
	filler := filepath.Join(disk, "filler")
	h.Must(os.WriteFile(filler, make([]byte, 40<<20), 0o600))
	var err error
	for i := 0; err == nil && i < 200; i++ {
		var text strings.Builder
		for range 4000 {
			text.WriteString(rand.Text() + " ")
		}
		_, err = client.Call(t.Context(), h.Client, wire.IndexSource, wire.IndexParams{URL: fmt.Sprint("https://example.org/", i), Text: new(text.String())})
	}
	if failure := wire.AsFailure(err); failure.Code != wire.DiskFull || !strings.Contains(failure.Message, "deleting still work") {
		t.Fatalf("got %v", err)
	}
	sources := h.Status().Stats.Sources

	// Then another program takes every byte that is left.
	if os.WriteFile(filler+"2", make([]byte, 80<<20), 0o600) == nil {
		t.Fatal("the disk is not full")
	}
	hosttest.Refused(h, wire.DiskFull, wire.AddGem, addParams("I like tea"))
	hosttest.Call(h, wire.DeleteGem, wire.GemParams{ID: doomed.ID})
	if h.Restart(); len(searchSources(h, "quokka", memory.Keyword)) != 1 {
		t.Error("search fails on a full disk")
	}
	hosttest.Call(h, wire.DeleteSource, wire.SourceParams{ContextID: first})
	hosttest.Refused(h, wire.DiskFull, wire.Purge, wire.None{})

	h.Must(os.Remove(filler))
	h.Must(os.Remove(filler + "2"))
	h.Add("I like tea")
	if h.Restart(); h.Status().Stats.Gems != 1 || h.Status().Stats.Sources != sources-1 {
		t.Errorf("after making room: %+v", h.Status().Stats)
	}
}
