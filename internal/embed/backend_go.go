//go:build !cgo || !ORT

package embed

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	_ "github.com/knights-analytics/hugot" // registers the pure Go backend
	"github.com/knights-analytics/hugot/backends"
	"github.com/knights-analytics/hugot/options"
)

// Backend names what runs the models in this build.
const Backend = "GO"

// startBackend has no library to load.
func startBackend() error { return nil }

// A network maps token ids to one state for each token.
type network struct {
	pipeline *backends.BasePipeline
}

// loadNetwork holds all the weights in memory, and leaves threads to the backend.
func loadNetwork(files modelFiles, _ int) (_ *network, err error) {
	defer func() { // the backend reports some faults in a model by panicking
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	file, err := os.Open(files.weights)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	opts := options.Defaults()
	opts.Backend = Backend
	model := &backends.Model{Path: filepath.Dir(files.weights), OnnxFilename: filepath.Base(files.weights), OnnxReader: file}
	if err := backends.CreateModelBackend(context.Background(), model, opts); err != nil {
		return nil, err
	}
	// A run is never cancelled: hugot would free its tensors while still computing.
	return &network{&backends.BasePipeline{Model: model, Runtime: Backend, SessionContext: context.Background()}}, nil
}

// run returns the states, token after token.
func (n *network) run(ids []uint32) (states []float32, err error) {
	batch := batchOf(ids)
	if err := backends.CreateInputTensors(batch, n.pipeline.Model, Backend); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, batch.Destroy()) }()
	if err := backends.RunSessionOnBatch(context.Background(), batch, n.pipeline); err != nil {
		return nil, err
	}
	for _, output := range batch.OutputValues {
		if texts, ok := output.([][][]float32); ok {
			return slices.Concat(texts[0]...), nil
		}
	}
	return nil, errors.New("no output has a state for each token")
}

func (n *network) close() error {
	n.pipeline.Model.GoMLXModel.Destroy()
	return nil
}

// releaseMemory returns what Go holds unused to the system.
func releaseMemory() { debug.FreeOSMemory() }
