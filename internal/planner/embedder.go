package planner

import (
	"context"
	"crypto/sha256"
	"slices"
	"sync"
)

// recentTexts has room for the passages of several conversations at once.
const recentTexts = 128

// EmbedFunc returns a unit vector for each text.
type EmbedFunc func(ctx context.Context, texts []string) ([][]float32, error)

// Embedder is a model as the planner uses it. With the zero Embedder, a plan
// goes by words alone.
type Embedder struct{ prompt, history EmbedFunc }

// NewEmbedder reuses the vectors of earlier messages, since every draft comes
// with the same history. It is safe for concurrent use if embed is.
func NewEmbedder(embed EmbedFunc) Embedder { return Embedder{embed, remembering(embed)} }

// remembering keeps the vectors last asked for, by checksum and without their
// text. Callers must not change them.
func remembering(embed EmbedFunc) EmbedFunc {
	var seen recent
	return func(ctx context.Context, texts []string) ([][]float32, error) {
		vectors := make([][]float32, len(texts))
		for i, text := range texts {
			sum := sha256.Sum256([]byte(text))
			if vectors[i] = seen.find(sum); vectors[i] != nil {
				continue
			}
			embedded, err := embed(ctx, texts[i:i+1])
			if err != nil {
				return nil, err
			}
			vectors[i] = embedded[0]
			seen.add(embedding{sum, vectors[i]})
		}
		return vectors, nil
	}
}

type embedding struct {
	sum    [sha256.Size]byte
	vector []float32
}

// recent holds embeddings, the least recently used first.
type recent struct {
	mu   sync.Mutex
	held []embedding
}

func (r *recent) find(sum [sha256.Size]byte) []float32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	at := slices.IndexFunc(r.held, func(e embedding) bool { return e.sum == sum })
	if at < 0 {
		return nil
	}
	found := r.held[at]
	r.held = append(slices.Delete(r.held, at, at+1), found)
	return found.vector
}

func (r *recent) add(e embedding) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.held) == recentTexts {
		r.held = slices.Delete(r.held, 0, 1)
	}
	r.held = append(r.held, e)
}
