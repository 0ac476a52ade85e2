package embed

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"backstory/internal/memory"
)

// ErrModelMissing means that the model's files are absent. A damaged copy in
// the cache matches it too, since Fetch cures both.
var ErrModelMissing = memory.Errorf(memory.ErrUnavailable,
	"the embedding model has not been downloaded; run: backstory model download")

// modelFiles are a model's files on disk.
type modelFiles struct {
	weights, tokenizer string
	fingerprint        string
	table              string // the spec's, if these are its weights
}

// inCache finds the files that Fetch wrote, and verifies them.
func inCache(spec Spec) (modelFiles, error) {
	dir, err := spec.Dir()
	if err != nil {
		return modelFiles{}, err
	}
	for _, file := range []File{spec.Tokenizer, spec.Weights} {
		name := file.in(dir)
		if fileSize(name) < 0 {
			return modelFiles{}, ErrModelMissing
		}
		if !file.Matches(name) {
			return modelFiles{}, memory.Errorf(ErrModelMissing, "the embedding model's file %s is %w; run: backstory model download", name, memory.ErrDamaged)
		}
	}
	return modelFiles{
		weights:     spec.Weights.in(dir),
		tokenizer:   spec.Tokenizer.in(dir),
		fingerprint: fingerprint(spec, spec.Weights.SHA256, spec.Tokenizer.SHA256),
		table:       spec.table,
	}, nil
}

// inFolder finds a model in the user's folder, laid out flat or as in its
// repository. Other weights than the pinned ones are welcome.
func inFolder(spec Spec, folder string) (modelFiles, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return modelFiles{}, err
	}
	weights, weightsSum, err := firstFile(folder, filepath.Base(spec.Weights.Path), spec.Weights.Path, "model.onnx", "onnx/model.onnx")
	if err != nil {
		return modelFiles{}, err
	}
	tokenizer, tokenizerSum, err := firstFile(folder, spec.Tokenizer.Path)
	if err != nil {
		return modelFiles{}, err
	}
	files := modelFiles{weights: weights, tokenizer: tokenizer, fingerprint: fingerprint(spec, weightsSum, tokenizerSum)}
	if weightsSum == spec.Weights.SHA256 {
		files.table = spec.table
	}
	return files, nil
}

// firstFile returns the path and checksum of the first candidate that exists.
func firstFile(folder string, candidates ...string) (name, sum string, err error) {
	for _, candidate := range candidates {
		if name = filepath.Join(folder, candidate); fileSize(name) < 0 {
			continue
		}
		if sum, err = checksum(name); err != nil {
			return "", "", memory.Errorf(memory.ErrUnavailable, "cannot read the embedding model: %w", err)
		}
		return name, sum, nil
	}
	return "", "", memory.Errorf(ErrModelMissing, "the model folder %s has no %s; put the file there, or name another folder", folder, candidates[0])
}

// fingerprint digests everything that decides a text's vector.
func fingerprint(spec Spec, weightsSum, tokenizerSum string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %d", weightsSum, tokenizerSum, spec.MaxTokens))
	return fmt.Sprintf("%x", sum[:6])
}
