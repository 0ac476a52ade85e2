package search

import (
	"slices"
	"testing"
)

func TestInParallelDoesEachJobOnceAndPassesOnAPanic(t *testing.T) {
	for _, count := range []int{0, 1, 1000} {
		done := make([]int, count)
		if InParallel(count, func(i int) { done[i]++ }); !slices.Equal(done, slices.Repeat([]int{1}, count)) {
			t.Errorf("got %v", done)
		}
	}
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Errorf("got %v", cause)
		}
	}()
	InParallel(100, func(int) { panic("broken") })
}
