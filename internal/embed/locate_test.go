package embed

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"backstory/internal/memory"
)

// defaultFiles returns the contents of the default model's files.
func defaultFiles(t *testing.T) (weights, tokenizer []byte) {
	t.Helper()
	files, err := inCache(sharedModel(t, DefaultModel).spec)
	if err != nil {
		t.Fatal(err)
	}
	return readFile(t, files.weights), readFile(t, files.tokenizer)
}

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeFile(t *testing.T, name string, data []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, data, 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestOpenNamesAMissingOrDamagedDownload(t *testing.T) {
	weights, tokenizer := defaultFiles(t)
	t.Setenv("BACKSTORY_CACHE", t.TempDir())
	spec := Specs()[0]
	if _, err := Open(spec, Options{}); !errors.Is(err, ErrModelMissing) || spec.Downloaded() {
		t.Fatalf("an empty cache gives %v, want ErrModelMissing", err)
	}

	dir, _ := spec.Dir()
	weights[len(weights)/2]++
	writeFile(t, spec.Weights.in(dir), weights)
	writeFile(t, spec.Tokenizer.in(dir), tokenizer)
	_, err := Open(spec, Options{})
	if !errors.Is(err, ErrModelMissing) || !errors.Is(err, memory.ErrDamaged) || !strings.Contains(err.Error(), spec.Weights.in(dir)) {
		t.Errorf("one changed byte gives %v, want the file named as damaged", err)
	}
}

func TestAFolderIsFingerprintedByItsContents(t *testing.T) {
	weights, tokenizer := defaultFiles(t)
	cached, folder := sharedModel(t, DefaultModel), filepath.Join(t.TempDir(), "mes modèles #1")
	writeFile(t, filepath.Join(folder, "tokenizer.json"), tokenizer)
	writeFile(t, filepath.Join(folder, "onnx", "model.onnx"), weights)
	same := openDefault(t, Options{Folder: folder})
	if same.Fingerprint() != cached.Fingerprint() || !slices.Equal(embedAll(t, same, "tea")[0], embedAll(t, cached, "tea")[0]) {
		t.Error("a copy of the model has another fingerprint or vector")
	}

	weights[len(weights)/4]++ // within the token table
	writeFile(t, filepath.Join(folder, "model_quantized.onnx"), weights)
	if openDefault(t, Options{Folder: folder}).Fingerprint() == cached.Fingerprint() {
		t.Error("other weights have the same fingerprint")
	}
}

// A change of fingerprint makes every library embed everything again.
func TestTheDefaultFingerprintIsStable(t *testing.T) {
	if got := sharedModel(t, DefaultModel).Fingerprint(); got != "6ce9a19e9224" {
		t.Errorf("the fingerprint is now %s", got)
	}
}

func TestOpenNamesWhatIsWrongInAFolder(t *testing.T) {
	weights, tokenizer := defaultFiles(t)
	edited := func(old, replacement string) []byte {
		return []byte(strings.Replace(string(tokenizer), old, replacement, 1))
	}
	for name, c := range map[string]struct {
		weights, tokenizer []byte
		dims               int
		kind               error
		mention            string
	}{
		"no weights":          {nil, tokenizer, 384, ErrModelMissing, "model_quantized.onnx"},
		"no tokenizer":        {weights, nil, 384, ErrModelMissing, "tokenizer.json"},
		"empty weights":       {[]byte{}, tokenizer, 384, memory.ErrDamaged, "model.onnx"},
		"truncated weights":   {weights[:1<<20], tokenizer, 384, memory.ErrDamaged, "model.onnx"},
		"a page for weights":  {[]byte("<html>Sign in</html>"), tokenizer, 384, memory.ErrDamaged, "model.onnx"},
		"another width":       {weights, tokenizer, 768, memory.ErrDamaged, "384 numbers"},
		"truncated tokenizer": {weights, tokenizer[:999], 384, memory.ErrDamaged, "tokenizer.json"},
		"another tokenizer":   {weights, []byte(`{"normalizer":{"type":"NFC"}}`), 384, memory.ErrDamaged, "NFC"},
		"cased tokenizer":     {weights, edited(`"lowercase": true`, `"lowercase": false`), 384, memory.ErrDamaged, "uncased"},
		"damaged normalizer":  {weights, []byte(`{"normalizer":{"type":"Precompiled","precompiled_charsmap":"/////w=="}}`), 384, memory.ErrDamaged, "cut short"},
	} {
		t.Run(name, func(t *testing.T) {
			folder, spec := t.TempDir(), Specs()[0]
			spec.Dims = c.dims
			for file, data := range map[string][]byte{"model.onnx": c.weights, "tokenizer.json": c.tokenizer} {
				if data != nil {
					writeFile(t, filepath.Join(folder, file), data)
				}
			}
			if _, err := Open(spec, Options{Folder: folder}); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.mention) {
				t.Errorf("got %v, want %q mentioning %s", err, c.kind, c.mention)
			}
		})
	}
}
