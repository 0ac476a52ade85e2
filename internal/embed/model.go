package embed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/knights-analytics/hugot/backends"
	"golang.org/x/sync/errgroup"

	"backstory/internal/memory"
)

const (
	// maxRuns bounds the texts in the network at once, and so the working memory.
	maxRuns = 3
	// maxThreads bounds the default: these models are too small to use more.
	maxThreads = 4
	// shortText is the length in bytes under which a text is too little work to
	// share among threads.
	shortText = 200
	// maxTextBytes bounds the search for tokens in a text that has hardly any,
	// such as megabytes of spaces.
	maxTextBytes = 256 << 10
)

var errClosed = memory.Errorf(memory.ErrUnavailable, "the embedding model has been unloaded")

// Options adjust Open. The zero value is the default.
type Options struct {
	Folder  string // holds the model's files, in place of the cache
	Threads int    // for each text; 0 chooses by the machine
}

// A Model is a loaded sentence encoder. It is safe for concurrent use.
type Model struct {
	spec        Spec
	fingerprint string
	tokenizer   *tokenizer
	runs        chan struct{} // a semaphore
	shortRuns   int           // short texts of one call in the network at once

	mu      sync.RWMutex // read-locked for each run, so that Close waits for it
	network *network     // nil once closed
}

// Open loads a model that is already on disk. Several may be open at once. It
// fails with ErrModelMissing, ErrRuntimeMissing or memory.ErrDamaged.
func Open(spec Spec, opts Options) (*Model, error) {
	var files modelFiles
	var err error
	if opts.Folder != "" {
		files, err = inFolder(spec, opts.Folder)
	} else {
		files, err = inCache(spec)
	}
	if err != nil {
		return nil, err
	}
	if err := startBackend(); err != nil {
		return nil, err
	}
	m := &Model{spec: spec, fingerprint: files.fingerprint, runs: make(chan struct{}, maxRuns)}
	if m.tokenizer, err = loadTokenizer(files.tokenizer); err != nil {
		return nil, unusable(files.tokenizer, err)
	}
	debug.FreeOSMemory() // so that the parser's garbage and the weights do not add up

	if opts.Threads <= 0 {
		opts.Threads = min(runtime.GOMAXPROCS(0), maxThreads)
	}
	m.shortRuns = min(opts.Threads, maxRuns-1) // leaves room for a query
	if m.network, err = loadNetwork(files, spec.Dims, opts.Threads); err != nil {
		return nil, unusable(files.weights, err)
	}
	// A trial with the highest token id shows up weights of another shape, or
	// for another tokenizer, now and not in the middle of a job.
	trial := []uint32{m.tokenizer.first, uint32(m.tokenizer.size - 1), m.tokenizer.last}
	if _, err := m.run(context.Background(), trial); err != nil {
		return nil, errors.Join(unusable(files.weights, err), m.Close())
	}
	releaseMemory()
	return m, nil
}

func unusable(name string, cause error) error {
	return memory.Errorf(memory.ErrDamaged, "the embedding model's file %s is damaged or belongs to another kind of model; replace it (%w)", name, cause)
}

// Embed returns a unit vector for each text, cut at the spec's MaxTokens.
//
// Each text has a run of the network to itself. An int8 model quantises by the
// range of its whole input, so in a batch a vector would depend on the other
// texts. It also lets a cancellation, or another caller, in after every text.
func (m *Model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	short, ctx := errgroup.WithContext(ctx)
	short.SetLimit(m.shortRuns)
	for i, text := range texts {
		embed := func() (err error) {
			vectors[i], err = m.run(ctx, m.tokenizer.encode(text[:min(len(text), maxTextBytes)], m.spec.MaxTokens))
			return err
		}
		if len(texts) > 1 && len(text) < shortText && ctx.Err() == nil {
			short.Go(embed)
		} else if err := embed(); err != nil {
			return nil, cmp.Or(short.Wait(), err)
		}
	}
	if err := short.Wait(); err != nil {
		return nil, err
	}
	return vectors, nil
}

func (m *Model) run(ctx context.Context, ids []uint32) ([]float32, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case m.runs <- struct{}{}:
		defer func() { <-m.runs }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	if m.network == nil {
		return nil, errClosed
	}
	states, err := m.network.run(ids)
	if err != nil {
		return nil, fmt.Errorf("run the embedding model: %w", err)
	}
	if len(states) != len(ids)*m.spec.Dims {
		return nil, fmt.Errorf("the embedding model gives %d numbers for each token, not %d", len(states)/len(ids), m.spec.Dims)
	}
	return pool(states, m.spec.Dims)
}

// batchOf is hugot's form of one tokenized text.
func batchOf(ids []uint32) *backends.PipelineBatch {
	mask := make([]uint32, len(ids))
	for i := range mask {
		mask[i] = 1
	}
	batch := backends.NewBatch(1)
	batch.Input = []backends.TokenizedInput{{TokenIDs: ids, TypeIDs: make([]uint32, len(ids)), AttentionMask: mask}}
	batch.MaxSequenceLength = len(ids)
	return batch
}

// pool returns the direction of the mean of the tokens' states.
func pool(states []float32, dims int) ([]float32, error) {
	vector := make([]float32, dims)
	for ; len(states) > 0; states = states[dims:] {
		for i, x := range states[:dims] {
			vector[i] += x
		}
	}
	var squares float64
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	if squares == 0 || math.IsNaN(squares) || math.IsInf(squares, 0) {
		return nil, errors.New("the embedding model gave a vector without a direction")
	}
	scale := float32(1 / math.Sqrt(squares))
	for i := range vector {
		vector[i] *= scale
	}
	return vector, nil
}

// CountTokens returns the length of the whole text in the model's tokens,
// without the two that frame it, in linear time. It works after Close too.
func (m *Model) CountTokens(text string) int { return m.tokenizer.count(text) }

// Fingerprint identifies the model's vector space by the contents of its
// files. Vectors with different fingerprints must not be compared.
func (m *Model) Fingerprint() string { return m.fingerprint }

// Close waits for the texts in the network and frees it. Calls of Embed that
// are under way or come later fail with memory.ErrUnavailable.
func (m *Model) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.network == nil {
		return nil
	}
	err := m.network.close()
	m.network = nil
	releaseMemory()
	return err
}
