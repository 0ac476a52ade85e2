// Package embedtest gives tests the real default model.
package embedtest

import (
	"sync"
	"testing"

	"backstory/internal/embed" //nolint:depguard // this package is part of embed
)

var open = sync.OnceValues(func() (*embed.Model, error) {
	spec, _ := embed.Find(embed.DefaultModel)
	return embed.Open(spec, embed.Options{})
})

// Model returns the default model from the cache, opened once for the process.
// Do not close it. The test fails if the model or the runtime is absent.
func Model(tb testing.TB) *embed.Model {
	tb.Helper()
	model, err := open()
	if err != nil {
		tb.Fatalf("run make test, which fetches the model and the runtime: %v", err)
	}
	return model
}
