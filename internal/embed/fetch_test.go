package embed

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"backstory/internal/memory"
)

// A hub serves one small model on loopback, and points Fetch at itself.
type hub struct {
	spec    Spec
	weights []byte
	target  string // of the weights, in the cache
	url     string

	mu     sync.Mutex
	ranges []string // the Range header of each request for the weights
}

// newHub answers the first requests for the weights with faults, in order.
func newHub(t *testing.T, faults ...func(*hub, http.ResponseWriter, *http.Request)) *hub {
	t.Helper()
	h := &hub{weights: bytes.Repeat([]byte("weights"), 20_000)}
	tokenizer := []byte("{}")
	pin := func(path string, data []byte) File {
		return File{path, int64(len(data)), fmt.Sprintf("%x", sha256.Sum256(data))}
	}
	h.spec = Spec{ID: "owner/model", Revision: "abc", Weights: pin("onnx/w.onnx", h.weights), Tokenizer: pin("tokenizer.json", tokenizer)}

	mux := http.NewServeMux()
	mux.HandleFunc("/owner/model/resolve/abc/tokenizer.json", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(tokenizer) })
	mux.Handle("/owner/model/resolve/abc/onnx/w.onnx", http.RedirectHandler("/storage", http.StatusFound))
	mux.HandleFunc("/storage", func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		turn := len(h.ranges)
		h.ranges = append(h.ranges, r.Header.Get("Range"))
		h.mu.Unlock()
		if turn < len(faults) {
			faults[turn](h, w, r)
			return
		}
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(h.weights))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	h.url = server.URL
	t.Setenv("HF_ENDPOINT", h.url+"/")
	t.Setenv("BACKSTORY_CACHE", t.TempDir())
	dir, _ := h.spec.Dir()
	h.target = h.spec.Weights.in(dir)
	return h
}

func cutStream(h *hub, w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", strconv.Itoa(len(h.weights)))
	_, _ = w.Write(h.weights[:50_000])
}

func stall(h *hub, w http.ResponseWriter, r *http.Request) {
	cutStream(h, w, r)
	w.(http.Flusher).Flush()
	<-r.Context().Done()
}

func notFound(_ *hub, w http.ResponseWriter, r *http.Request) { http.NotFound(w, r) }

func ignoreRange(h *hub, w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(h.weights) }

func alter(h *hub, w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(bytes.ToUpper(h.weights)) }

// fetch expects success, after these requests for the weights in all.
func (h *hub) fetch(t *testing.T, ranges ...string) {
	t.Helper()
	if err := Fetch(t.Context(), h.spec, nil); err != nil {
		t.Fatal(err)
	}
	if !h.spec.Downloaded() || !bytes.Equal(readFile(t, h.target), h.weights) {
		t.Error("the cache does not hold the model")
	}
	if parts, _ := filepath.Glob(filepath.Join(filepath.Dir(h.target), "*.part")); len(parts) > 0 {
		t.Errorf("left behind: %v", parts)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Equal(h.ranges, ranges) {
		t.Errorf("requested the ranges %q, want %q", h.ranges, ranges)
	}
}

// fail expects an error that mentions cause, and no weights.
func (h *hub) fail(t *testing.T, cause string) {
	t.Helper()
	err := Fetch(t.Context(), h.spec, nil)
	if !errors.Is(err, memory.ErrUnavailable) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want ErrUnavailable mentioning %s", err, cause)
	}
	if h.spec.Downloaded() || fileSize(h.target) >= 0 {
		t.Error("a failed download is in the cache")
	}
}

func TestFetchReportsProgressAndDownloadsOnce(t *testing.T) {
	h := newHub(t)
	var seen []int64
	err := Fetch(t.Context(), h.spec, func(done, total int64) {
		if seen = append(seen, done); total != h.spec.Bytes() {
			t.Errorf("a total of %d, want %d", total, h.spec.Bytes())
		}
	})
	if err != nil || len(seen) < 4 || !slices.IsSorted(seen) || seen[len(seen)-1] != h.spec.Bytes() {
		t.Fatalf("progress %v, error %v", seen, err)
	}
	h.fetch(t, "")
}

func TestFetchResumesACutStream(t *testing.T) {
	newHub(t, cutStream).fetch(t, "", "bytes=50000-")
}

func TestFetchResumesInALaterCall(t *testing.T) {
	h := newHub(t, cutStream, notFound)
	h.fail(t, "404")
	h.fetch(t, "", "bytes=50000-", "bytes=50000-")
}

func TestFetchCopesWithAServerThatIgnoresRanges(t *testing.T) {
	newHub(t, cutStream, ignoreRange).fetch(t, "", "bytes=50000-")
}

func TestFetchGivesUpWithoutProgress(t *testing.T) {
	newHub(t, cutStream, cutStream).fail(t, "will resume")
}

func TestFetchDiscardsAWrongChecksum(t *testing.T) {
	h := newHub(t, alter)
	h.fail(t, "checksum")
	h.fetch(t, "", "")
}

func TestFetchStartsAgainAfterABadPart(t *testing.T) {
	h := newHub(t)
	writeFile(t, h.target+".part", []byte("junk"))
	h.fetch(t, "bytes=4-", "")
}

func TestFetchReplacesADamagedFile(t *testing.T) {
	h := newHub(t)
	writeFile(t, h.target, bytes.ToUpper(h.weights))
	h.fetch(t, "")
}

func TestFetchKeepsItsPlaceWhenCancelled(t *testing.T) {
	h := newHub(t, stall)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Fetch(ctx, h.spec, func(done, _ int64) {
		if done == h.spec.Tokenizer.Size+50_000 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
	h.fetch(t, "", "bytes=50000-")
}

func TestFetchDoesNotWaitForeverOnASilentServer(t *testing.T) {
	h := newHub(t, stall, stall, stall)
	d := download{spec: h.spec, endpoint: h.url, patience: 100 * time.Millisecond, progress: func(int64, int64) {}}
	if err := d.run(t.Context()); !errors.Is(err, errStalled) {
		t.Errorf("got %v, want %v", err, errStalled)
	}
}

// The lock is on an open file, so it parts goroutines as it does processes.
func TestFetchersTakeTurns(t *testing.T) {
	h := newHub(t)
	var fetchers sync.WaitGroup
	for range 4 {
		fetchers.Go(func() {
			if err := Fetch(t.Context(), h.spec, nil); err != nil {
				t.Error(err)
			}
		})
	}
	fetchers.Wait()
	h.fetch(t, "")
}
