//go:build cgo && ORT

package embed

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void trim_heap(void) { malloc_trim(0); }
#else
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
	var parsed *options.Options
	_, err = hugot.NewORTSession(context.Background(),
		options.WithOnnxLibraryPath(filepath.Dir(library)),
		options.WithInterOpNumThreads(1),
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
}

// loadNetwork does without hugot's loader, which reads the weights twice and
// changes the working directory of the whole process.
func loadNetwork(weights string, threads int) (*network, error) {
	environment.Lock()
	defer environment.Unlock()
	if err := environment.options.SetIntraOpNumThreads(threads); err != nil {
		return nil, err
	}
	inputs := []backends.InputOutputInfo{{Name: "input_ids"}, {Name: "attention_mask"}, {Name: "token_type_ids"}}
	session, err := ort.NewDynamicAdvancedSession(weights, backends.GetNames(inputs), []string{"last_hidden_state"}, environment.options)
	if err != nil {
		return nil, err
	}
	return &network{&backends.Model{InputsMeta: inputs, ORTModel: &backends.ORTModel{Session: session}}}, nil
}

// run returns the states, token after token. It calls the session itself
// because hugot's RunSessionOnBatch never releases the output tensor.
func (n *network) run(batch *backends.PipelineBatch) (states []float32, err error) {
	if err := backends.CreateInputTensors(batch, n.model, Backend); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, batch.Destroy()) }()
	outputs := make([]ort.Value, 1)
	if err := n.model.ORTModel.Session.Run(batch.InputValues.([]ort.Value), outputs); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, outputs[0].Destroy()) }()
	tensor, ok := outputs[0].(*ort.Tensor[float32])
	if !ok {
		return nil, fmt.Errorf("the output is %T, not float32", outputs[0])
	}
	return tensor.GetData(), nil // Go's memory, which outlives the tensor
}

func (n *network) close() error { return n.model.ORTModel.Session.Destroy() }

// releaseMemory returns what Go and the C library hold unused to the system.
func releaseMemory() {
	debug.FreeOSMemory()
	C.trim_heap()
}
