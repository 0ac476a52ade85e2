package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"

	"backstory/internal/embed"
)

//go:embed peers.py
var peersScript string

var pythonPackages = []string{
	"onnxruntime==" + embed.RuntimeVersion, "tokenizers==0.22.2", "faiss-cpu==1.16.1", "sqlite-vec==0.1.9", "apsw==3.55.0.0",
}

// python is a running peers.py.
type python struct {
	process *exec.Cmd
	calls   io.WriteCloser
	results *json.Decoder
}

// modelFiles returns the paths of the weights and the tokenizer.
func (b *bench) modelFiles() (weights, tokenizer string, err error) {
	dir, err := b.spec.Dir()
	return filepath.Join(dir, path.Base(b.spec.Weights.Path)), filepath.Join(dir, path.Base(b.spec.Tokenizer.Path)), err
}

func (b *bench) startPython() (*python, error) {
	dir := filepath.Join(b.cache, "python")
	if err := once(dir, func(draft string) error { return runIn(draft, "python3", "-m", "venv", ".") }); err != nil {
		return nil, err
	}
	program := filepath.Join(dir, "bin", "python")
	weights, tokenizer, err := b.modelFiles()
	if err := errors.Join(err, runIn(dir, program, append([]string{"-m", "pip", "install"}, pythonPackages...)...)); err != nil {
		return nil, err
	}
	process := exec.Command(program, "-c", peersScript, weights, tokenizer, strconv.Itoa(b.spec.MaxTokens), strconv.Itoa(threads))
	process.Env = append(os.Environ(), "ORT_DISABLE_TELEMETRY=1", "TOKENIZERS_PARALLELISM=false", "OPENBLAS_NUM_THREADS=1", "PYTHONUTF8=1")
	process.Stderr = os.Stderr
	calls, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	results, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &python{process, calls, json.NewDecoder(results)}, process.Start()
}

// call runs one of the script's functions. Its times are in nanoseconds.
func (p *python) call(function string, result any, arguments ...any) error {
	err := json.NewEncoder(p.calls).Encode(append([]any{function}, arguments...))
	if err == nil {
		err = p.results.Decode(result)
	}
	if err != nil {
		return fmt.Errorf("call Python's %s: %w", function, err)
	}
	return nil
}

func (p *python) close() {
	p.calls.Close()
	_ = p.process.Wait() // a failure has shown in a call
}
