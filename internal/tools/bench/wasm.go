package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

//go:embed wasm.html
var wasmPage string

const transformersPackage = "@huggingface/transformers@3.8.1"

// wasmResult is what the page reports: at first that it is ready, and then on each list of texts.
type wasmResult struct {
	Milliseconds float64
	Error        string
}

// withWasm runs transformers.js in Chromium, with our model's files, and gives
// use a function that times it on some texts.
func (b *bench) withWasm(use func(timeTexts func([]string) (time.Duration, error)) error) error {
	dir := filepath.Join(b.cache, "transformers")
	err := once(dir, func(draft string) error {
		return runIn(draft, "npm", "install", "--prefix", ".", "--ignore-scripts", transformersPackage)
	})
	if err != nil {
		return err
	}
	jobs, results := make(chan []string), make(chan wasmResult, 1)
	site, err := b.wasmSite(dir, jobs, results)
	if err != nil {
		return err
	}
	server := httptest.NewServer(site)
	defer server.Close()
	stop, err := startChromium(fmt.Sprint(server.URL, "/?threads=", threads))
	if err != nil {
		return err
	}
	defer stop()

	await := func() (time.Duration, error) {
		select {
		case result := <-results:
			if result.Error != "" {
				return 0, fmt.Errorf("transformers.js: %s", result.Error)
			}
			return time.Duration(result.Milliseconds * float64(time.Millisecond)), nil
		case <-time.After(10 * time.Minute):
			return 0, errors.New("transformers.js does not answer")
		}
	}
	if _, err := await(); err != nil {
		return err
	}
	return use(func(texts []string) (time.Duration, error) {
		jobs <- texts
		return await()
	})
}

func (b *bench) wasmSite(dir string, jobs <-chan []string, results chan<- wasmResult) (http.Handler, error) {
	weights, tokenizer, err := b.modelFiles()
	site := http.NewServeMux()
	site.Handle("/node_modules/", http.FileServer(http.Dir(dir)))
	for path, file := range map[string]string{"/model/onnx/model_quantized.onnx": weights, "/model/tokenizer.json": tokenizer} {
		site.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, file) })
	}
	for path, content := range map[string]string{
		"/{$}":                         wasmPage,
		"/model/config.json":           `{"model_type": "bert"}`,
		"/model/tokenizer_config.json": fmt.Sprintf(`{"tokenizer_class": "BertTokenizer", "model_max_length": %d}`, b.spec.MaxTokens),
	} {
		site.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, content) })
	}
	site.HandleFunc("/exchange", func(w http.ResponseWriter, r *http.Request) {
		var result wasmResult
		if err := json.NewDecoder(r.Body).Decode(&result); err != nil {
			result.Error = err.Error()
		}
		results <- result
		select {
		case texts := <-jobs:
			_ = json.NewEncoder(w).Encode(texts)
		case <-r.Context().Done():
		}
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// WebAssembly gets threads only in an isolated page.
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		site.ServeHTTP(w, r)
	}), err
}

func startChromium(address string) (stop func(), err error) {
	profile, err := os.MkdirTemp("", "backstory-")
	if err != nil {
		return nil, err
	}
	args := []string{"--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update", "--user-data-dir=" + profile, address}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	browser := exec.Command(cmp.Or(os.Getenv("CHROMIUM"), "chromium"), args...)
	if err := browser.Start(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(profile))
	}
	return func() {
		_ = browser.Process.Signal(os.Interrupt)
		_ = browser.Wait()
		_ = os.RemoveAll(profile)
	}, nil
}
