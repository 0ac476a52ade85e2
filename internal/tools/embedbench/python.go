package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"backstory/internal/embed"
	"backstory/internal/platform"
)

//go:embed reference.py
var referenceScript string

// A reference is a running reference.py.
type reference struct {
	process *exec.Cmd
	jobs    io.WriteCloser
	results *json.Decoder
}

func startReference(ctx context.Context, spec embed.Spec, threads int) (*reference, error) {
	python, err := virtualEnvironment(ctx)
	if err != nil {
		return nil, fmt.Errorf("set up Python (3.11 or later, with venv): %w", err)
	}
	dir, err := spec.Dir()
	if err != nil {
		return nil, err
	}
	process := exec.CommandContext(ctx, python, "-c", referenceScript,
		filepath.Join(dir, path.Base(spec.Weights.Path)), filepath.Join(dir, path.Base(spec.Tokenizer.Path)),
		strconv.Itoa(spec.MaxTokens), strconv.Itoa(threads))
	process.Env = append(os.Environ(), "ORT_DISABLE_TELEMETRY=1", "TOKENIZERS_PARALLELISM=false", "OPENBLAS_NUM_THREADS=1", "PYTHONUTF8=1")
	process.Stderr = os.Stderr
	jobs, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	results, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &reference{process, jobs, json.NewDecoder(results)}, process.Start()
}

// embed returns Python's vectors for texts, batch at a time, and how long they took.
func (r *reference) embed(texts []string, batch int) ([][]float32, time.Duration, error) {
	if err := json.NewEncoder(r.jobs).Encode(map[string]any{"texts": texts, "batch": batch}); err != nil {
		return nil, 0, fmt.Errorf("write to Python: %w", err)
	}
	var result struct {
		Seconds float64
		Vectors [][]float32
	}
	if err := r.results.Decode(&result); err != nil {
		return nil, 0, fmt.Errorf("read from Python: %w", err)
	}
	return result.Vectors, time.Duration(result.Seconds * float64(time.Second)), nil
}

func (r *reference) close() error { return errors.Join(r.jobs.Close(), r.process.Wait()) }

// virtualEnvironment returns a Python in the cache that has the packages.
func virtualEnvironment(ctx context.Context) (string, error) {
	cache, err := platform.CacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "embedbench-python")
	system, python := "python3", filepath.Join(dir, "bin", "python")
	if runtime.GOOS == "windows" {
		system, python = "python", filepath.Join(dir, "Scripts", "python.exe")
	}
	var steps [][]string
	if exec.CommandContext(ctx, python, "-m", "pip", "--version").Run() != nil {
		steps = append(steps, []string{system, "-m", "venv", "--clear", dir})
	}
	steps = append(steps, []string{
		python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check",
		"onnxruntime==" + embed.RuntimeVersion, "tokenizers==0.22.2",
	})
	for _, step := range steps {
		command := exec.CommandContext(ctx, step[0], step[1:]...)
		command.Stdout, command.Stderr = os.Stderr, os.Stderr
		if err := command.Run(); err != nil {
			return "", fmt.Errorf("%s: %w", step[2], err)
		}
	}
	return python, nil
}
