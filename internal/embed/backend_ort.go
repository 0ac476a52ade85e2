//go:build cgo && ORT

package embed

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
// Left to adapt, glibc's threshold rises until freed weights stay in its heaps.
static void map_large_blocks(void) { mallopt(M_MMAP_THRESHOLD, 128 << 10); }
static void trim_heap(void) { malloc_trim(0); }
#else
static void map_large_blocks(void) {}
static void trim_heap(void) {}
#endif
*/
import "C"

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"

	"github.com/knights-analytics/hugot"
	"github.com/knights-analytics/hugot/backends"
	"github.com/knights-analytics/hugot/options"
	ort "github.com/yalue/onnxruntime_go"

	"backstory/internal/memory"
)

// Backend names what runs the models in this build.
const Backend = "ORT"

// environment is hugot's session. A process can have only one, so every model
// shares it, and it stays: without models it holds next to nothing.
var environment struct {
	sync.Mutex
	options *ort.SessionOptions // nil until started
}

// startBackend loads ONNX Runtime, unless that has been done.
func startBackend() error {
	environment.Lock()
	defer environment.Unlock()
	if environment.options != nil {
		return nil
	}
	library, err := RuntimePath()
	if err != nil {
		return err
	}
	// Loading a truncated library is a bus error, which cannot be caught.
	if pinned, ok := RuntimeFile(); ok && !pinned.Matches(library) {
		return memory.Errorf(ErrRuntimeMissing, "%s is damaged or is not ONNX Runtime %s; install Backstory again (from source: make install)", library, RuntimeVersion)
	}
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	C.map_large_blocks()
	var parsed *options.Options
	_, err = hugot.NewORTSession(context.Background(),
		options.WithOnnxLibraryPath(filepath.Dir(library)),
		options.WithInterOpNumThreads(1),
		options.WithIntraOpNumThreads(1),
		options.WithIntraOpSpinning(false),
		options.WithInterOpSpinning(false),
		options.WithCPUMemArena(true),
		options.WithMemPattern(false),                           // it would keep a plan for every text length
		options.WithLogSeverityLevel(options.LoggingLevelFatal), // failures come back as errors
		func(o *options.Options) error { parsed = o; return nil },
	)
	if err != nil {
		return memory.Errorf(ErrRuntimeMissing, "this system cannot load ONNX Runtime from %s; it may lack the C++ runtime library (%w)", library, err)
	}
	environment.options = parsed.BackendOptions.(*ort.SessionOptions)
	return nil
}

// A network maps token ids to one state for each token.
type network struct {
	model *backends.Model
	table *tokenTable // nil if the session holds it
}

// loadNetwork does without hugot's loader, which reads the weights twice and
// changes the working directory of the whole process.
func loadNetwork(files modelFiles, dims int) (*network, error) {
	environment.Lock()
	defer environment.Unlock()
	n := &network{model: &backends.Model{
		InputsMeta: []backends.InputOutputInfo{{Name: "input_ids"}, {Name: "attention_mask"}, {Name: "token_type_ids"}},
		ORTModel:   &backends.ORTModel{},
	}}
	inputs, outputs := backends.GetNames(n.model.InputsMeta), []string{"last_hidden_state"}
	if files.table == "" {
		var err error
		if n.model.ORTModel.Session, err = ort.NewDynamicAdvancedSession(files.weights, inputs, outputs, environment.options); err != nil {
			return nil, err
		}
		return n, nil
	}
	table, rest, err := detachTable(files.weights, files.table, dims)
	if err != nil {
		return nil, err
	}
	n.table = table
	n.model.ORTModel.Session, err = ort.NewDynamicAdvancedSessionWithONNXData(rest, append(inputs, table.name), outputs, environment.options)
	if err != nil {
		return nil, errors.Join(err, table.file.Close())
	}
	return n, nil
}

// run returns the states, token after token. It calls the session itself
// because hugot's RunSessionOnBatch never releases the output tensor.
func (n *network) run(ids []uint32) ([]float32, error) {
	var tableInput []ort.Value
	if n.table != nil {
		rows, err := n.table.rows(ids)
		if err != nil {
			return nil, err
		}
		tensor, err := ort.NewTensor(ort.NewShape(int64(len(ids)), int64(n.table.width)), rows)
		if err != nil {
			return nil, err
		}
		defer release(tensor)
		tableInput = []ort.Value{tensor}
		ids = make([]uint32, len(ids))
		for i := range ids {
			ids[i] = uint32(i)
		}
	}
	batch := batchOf(ids)
	if err := backends.CreateInputTensors(batch, n.model, Backend); err != nil {
		return nil, err
	}
	defer release(batch)
	outputs := make([]ort.Value, 1)
	if err := n.model.ORTModel.Session.Run(append(batch.InputValues.([]ort.Value), tableInput...), outputs); err != nil {
		return nil, err
	}
	defer release(outputs[0])
	states, ok := outputs[0].(*ort.Tensor[float32])
	if !ok {
		return nil, fmt.Errorf("the output is %T, not float32", outputs[0])
	}
	return states.GetData(), nil // Go's memory, which outlives the tensor
}

// release frees tensors, which cannot fail.
func release(tensors interface{ Destroy() error }) { _ = tensors.Destroy() }

func (n *network) close() error {
	err := n.model.ORTModel.Session.Destroy()
	if n.table != nil {
		err = errors.Join(err, n.table.file.Close())
	}
	return err
}

// releaseMemory returns what Go and the C library hold unused to the system.
func releaseMemory() {
	debug.FreeOSMemory()
	C.trim_heap()
}
