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
	// maxThreads bounds the default, and so the working memory.
	maxThreads = 4
	// maxTextBytes bounds the search for tokens in a text that has hardly any,
	// such as megabytes of spaces.
	maxTextBytes = 256 << 10
)

var errClosed = memory.Errorf(memory.ErrUnavailable, "the embedding model has been unloaded")

// Options adjust Open. The zero value is the default.
type Options struct {
	Folder  string // holds the model's files, in place of the cache
	Threads int    // for one call's texts, one each; 0 chooses by the machine
}

// A Model is a loaded sentence encoder. It is safe for concurrent use.
type Model struct {
	spec        Spec
	fingerprint string
	tokenizer   *tokenizer
	runs        chan struct{} // a semaphore
	threads     int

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
	// Half of a larger machine is left to the user, and one more run to a query.
	cores := runtime.GOMAXPROCS(0)
	threads := cmp.Or(opts.Threads, min(cores, max(2, cores/2), maxThreads))
	m := &Model{spec: spec, fingerprint: files.fingerprint, threads: threads, runs: make(chan struct{}, threads+1)}
	if m.tokenizer, err = loadTokenizer(files.tokenizer); err != nil {
		return nil, unusable(files.tokenizer, err)
	}
	debug.FreeOSMemory() // so that the parser's garbage and the weights do not add up

	if m.network, err = loadNetwork(files, spec.Dims); err != nil {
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
// Each text has a run of the network, and one thread, to itself. An int8 model
// quantises by the range of its whole input, so in a batch a vector would depend
// on the other texts; and a model this small gains little from sharing a run.
func (m *Model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	return m.EmbedYielding(ctx, texts, func() {})
}

// EmbedYielding is Embed for background work: it calls yield before each text,
// from several goroutines.
func (m *Model) EmbedYielding(ctx context.Context, texts []string, yield func()) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	runs, ctx := errgroup.WithContext(ctx)
	runs.SetLimit(m.threads)
	for i, text := range texts {
		embed := func() (err error) {
			if err = ctx.Err(); err == nil {
				yield()
				vectors[i], err = m.run(ctx, m.tokenizer.encode(text[:min(len(text), maxTextBytes)], m.spec.MaxTokens))
			}
			return err
		}
		if len(texts) > 1 {
			runs.Go(embed)
		} else if err := embed(); err != nil { // a query is spared the change of thread
			return nil, err
		}
	}
	if err := runs.Wait(); err != nil {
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
