package main

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"backstory/internal/embed"
)

// fetchRuntime takes the library from Microsoft's npm package, through the
// user's own npm and its settings, and returns its path in the cache.
func fetchRuntime(ctx context.Context, file embed.File) (string, error) {
	target, err := embed.RuntimeCachePath()
	if err != nil {
		return "", err
	}
	if file.Matches(target) {
		return target, nil
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return "", err
	}
	// Beside the target, so that a rename publishes the library whole.
	scratch, err := os.MkdirTemp(filepath.Dir(target), "download-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)

	fmt.Fprintf(os.Stderr, "Fetching ONNX Runtime %s (100 MB)\n", embed.RuntimeVersion)
	pack := exec.CommandContext(ctx, "npm", "pack", "--loglevel=error", "onnxruntime-node@"+embed.RuntimeVersion)
	pack.Dir, pack.Stderr = scratch, os.Stderr
	if err := pack.Run(); errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("npm is needed to download it; install Node.js")
	} else if err != nil {
		return "", fmt.Errorf("npm pack: %w", err)
	}
	return target, unpack(filepath.Join(scratch, "onnxruntime-node-"+embed.RuntimeVersion+".tgz"), file, target)
}

// unpack moves file from an npm archive to target, if its checksum is right.
func unpack(archive string, file embed.File, target string) error {
	in, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer in.Close()
	unzipped, err := gzip.NewReader(in)
	if err != nil {
		return fmt.Errorf("read the package: %w", err)
	}
	entries := tar.NewReader(unzipped)
	for {
		entry, err := entries.Next()
		if err != nil {
			return fmt.Errorf("find %s in the package: %w", file.Path, err)
		}
		if entry.Name == "package/"+file.Path {
			break
		}
	}
	library, err := io.ReadAll(io.LimitReader(entries, file.Size+1))
	if err != nil {
		return fmt.Errorf("read the package: %w", err)
	}
	unpacked := archive + ".library"
	if err := os.WriteFile(unpacked, library, 0o755); err != nil {
		return err
	}
	if !file.Matches(unpacked) {
		return fmt.Errorf("%s in the package has the wrong checksum", file.Path)
	}
	return os.Rename(unpacked, target)
}
