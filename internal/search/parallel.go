package search

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// maxHelpers bounds the goroutines of one search, whose steps are too short for more.
const maxHelpers = 3

// InParallel does each of count small jobs once, on the caller's goroutine and
// on any core that is free in time. A helper that starts late holds nothing up.
func InParallel(count int, job func(i int)) {
	var next atomic.Int64
	var left sync.WaitGroup
	var fault atomic.Pointer[any]
	left.Add(count)
	do := func(i int) {
		defer left.Done()
		defer func() {
			if cause := recover(); cause != nil {
				fault.Store(&cause)
			}
		}()
		job(i)
	}
	work := func() {
		for i := int(next.Add(1)); i <= count; i = int(next.Add(1)) {
			do(i - 1)
		}
	}
	for range min(count-1, runtime.GOMAXPROCS(0)-1, maxHelpers) {
		go work()
	}
	work()
	// A panic belongs to the request, whose handler recovers from it.
	if left.Wait(); fault.Load() != nil {
		panic(*fault.Load())
	}
}
