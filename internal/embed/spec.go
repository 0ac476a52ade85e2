package embed

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"backstory/internal/platform"
)

// The IDs of the models on offer. DefaultModel serves until the user picks another.
const (
	DefaultModel      = "Xenova/all-MiniLM-L6-v2"
	MultilingualModel = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)

// A Spec describes a mean-pooled sentence encoder on Hugging Face.
type Spec struct {
	ID          string // the repository
	Description string // one line for the user
	Dims        int
	MaxTokens   int // where a text is cut, counting the two tokens that frame it

	Revision  string // the commit or branch that the files come from
	Weights   File   // an ONNX model
	Tokenizer File   // a tokenizer.json

	// table, if set, names the token table in Weights, to be left on disk.
	table string
}

// A File is a pinned download.
type File struct {
	Path   string // within its repository or package, with slashes
	Size   int64
	SHA256 string
}

// Specs lists the models on offer, the default first.
func Specs() []Spec {
	return []Spec{{
		ID:          DefaultModel,
		Description: "English; the smallest and fastest",
		Dims:        384,
		MaxTokens:   256,
		Revision:    "751bff37182d3f1213fa05d7196b954e230abad9",
		Weights:     File{"onnx/model_quantized.onnx", 22972370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"},
		Tokenizer:   File{"tokenizer.json", 711661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"},
	}, {
		ID:          MultilingualModel,
		Description: "About 50 languages, and matches across them; slower, and needs more memory",
		Dims:        384,
		MaxTokens:   256,
		Revision:    "main",
		Weights:     File{"onnx/model_quint8_avx2.onnx", 118453870, "98a01d88b7de996cdea58c32ca71208c09968d143798814b2ea09d3439dc334f"},
		Tokenizer:   File{"tokenizer.json", 9081518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"},
		table:       "embeddings.word_embeddings.weight_quantized",
	}}
}

// Find returns the model on offer with the given ID.
func Find(id string) (Spec, bool) {
	for _, spec := range Specs() {
		if spec.ID == id {
			return spec, true
		}
	}
	return Spec{}, false
}

// Bytes is the size of the whole download.
func (s Spec) Bytes() int64 { return s.Weights.Size + s.Tokenizer.Size }

// Downloaded reports whether the cache holds the model. It looks only at
// sizes; Open and Fetch check the contents.
func (s Spec) Downloaded() bool {
	dir, err := s.Dir()
	return err == nil && fileSize(s.Weights.in(dir)) == s.Weights.Size && fileSize(s.Tokenizer.in(dir)) == s.Tokenizer.Size
}

// Dir is the model's folder in the cache, which need not exist yet.
func (s Spec) Dir() (string, error) {
	cache, err := platform.CacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(cache, "models", strings.ReplaceAll(s.ID, "/", "--")), nil
}

// in is the file's place in a folder of the cache.
func (f File) in(dir string) string { return filepath.Join(dir, path.Base(f.Path)) }

// Matches reports whether the named file has exactly the pinned contents.
func (f File) Matches(name string) bool {
	if fileSize(name) != f.Size {
		return false
	}
	sum, err := checksum(name)
	return err == nil && sum == f.SHA256
}

// fileSize returns -1 for anything but a regular file.
func fileSize(name string) int64 {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return -1
	}
	return info.Size()
}

func checksum(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
