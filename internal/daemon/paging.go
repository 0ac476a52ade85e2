package daemon

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"backstory/internal/wire"
)

const (
	pageLifetime   = time.Minute
	maxCachedPages = 128
)

// pageCache keeps long replies for a while, so that a caller pages through one
// consistent result. A cursor is the result's digest and a page number; it
// outlives the cache, and the daemon, for as long as the result is the same.
type pageCache struct {
	mu      sync.Mutex
	results map[string][][]byte
}

var errStaleCursor = &wire.Failure{
	Code:    wire.StaleCursor,
	Message: "the cursor is not for this result, or the result has changed: send the request again without it",
}

// page returns the page that cursor names, and the cursor for the next one.
func (p *pageCache) page(cursor string, h handler, compute func() ([]byte, error)) (page []byte, next string, err error) {
	digest, number, _ := strings.Cut(cursor, ".")
	index, err := strconv.ParseUint(number, 10, 16)
	if cursor != "" && (err != nil || h.paged == "") {
		return nil, "", errStaleCursor
	}
	pages := p.get(h.name + digest)
	if pages == nil {
		reply, err := compute()
		if err != nil || cursor == "" && len(reply) <= wire.MaxPage {
			return reply, "", err
		}
		sum := sha256.Sum256(reply)
		actual := fmt.Sprintf("%x", sum[:12])
		if cursor != "" && actual != digest {
			return nil, "", errStaleCursor
		}
		if pages, err = wire.SplitPages(reply, h.paged); err != nil {
			return nil, "", err
		}
		digest = actual
		p.put(h.name+digest, pages)
	}
	switch last := uint64(len(pages) - 1); {
	case index > last:
		return nil, "", errStaleCursor
	case index == last:
		p.drop(h.name + digest)
	default:
		next = fmt.Sprintf("%s.%d", digest, index+1)
	}
	return pages[index], next, nil
}

func (p *pageCache) get(key string) [][]byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.results[key]
}

func (p *pageCache) put(key string, pages [][]byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	held := len(pages)
	for _, other := range p.results {
		held += len(other)
	}
	if p.results == nil || held > maxCachedPages {
		p.results = map[string][][]byte{}
	}
	p.results[key] = pages
	time.AfterFunc(pageLifetime, func() { p.drop(key) })
}

func (p *pageCache) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.results = nil
}

func (p *pageCache) drop(key string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.results, key)
}
