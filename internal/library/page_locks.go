package library

import "sync"

// pageLocks lets one visit to a page finish before the next begins, while other
// pages go ahead.
type pageLocks struct {
	mu   sync.Mutex
	held map[string]chan struct{}
}

func (p *pageLocks) lock(id string) (unlock func()) {
	released := make(chan struct{})
	for {
		p.mu.Lock()
		holder := p.held[id]
		if holder == nil {
			break
		}
		p.mu.Unlock()
		<-holder
	}
	defer p.mu.Unlock()
	if p.held == nil {
		p.held = map[string]chan struct{}{}
	}
	p.held[id] = released
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.held, id)
		close(released)
	}
}
